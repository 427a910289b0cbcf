// Device memory that frees itself and knows its shape.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "check.cuh"
#include "tensor/shape.cuh"

namespace lab {

// Move-only, so that a copy of gigabytes is never made by accident: say clone().
// Pass data() to a kernel, not the tensor.
template <class T>
class Tensor {
    static_assert(std::is_standard_layout_v<T> && std::is_trivially_destructible_v<T>,
                  "a Tensor's elements are copied as bytes, so they must be plain data");

  public:
    Tensor() = default;

    // The elements are left as they come, which is not zero. See factories.cuh.
    explicit Tensor(Shape shape)
        : shape_(std::move(shape)), size_(element_count(shape_, sizeof(T))) {
        if (size_ == 0) return;
        T* memory = nullptr;
        check(cudaMalloc(&memory, bytes()), "allocating " + std::to_string(bytes()) +
                                                " bytes for a tensor of shape " +
                                                to_string(shape_));
        data_.reset(memory);
    }
    explicit Tensor(std::initializer_list<std::int64_t> shape) : Tensor(Shape(shape)) {}

    // The tensor moved from is left empty.
    Tensor(Tensor&& other) noexcept { swap(other); }
    Tensor& operator=(Tensor&& other) noexcept {
        Tensor(std::move(other)).swap(*this);
        return *this;
    }

    static Tensor from_host(const std::vector<T>& values, Shape shape) {
        if (element_count(shape) != static_cast<std::int64_t>(values.size())) {
            throw std::invalid_argument("from_host: " + std::to_string(values.size()) +
                                        " values do not fill shape " + to_string(shape));
        }
        Tensor tensor(std::move(shape));
        tensor.copy(tensor.data(), values.data(), cudaMemcpyHostToDevice);
        return tensor;
    }
    static Tensor from_host(const std::vector<T>& values) {
        return from_host(values, {static_cast<std::int64_t>(values.size())});
    }

    // Waits for the work that was issued before it, except in non-blocking streams.
    std::vector<T> to_host() const {
        std::vector<T> values(size_);
        copy(values.data(), data(), cudaMemcpyDeviceToHost);
        return values;
    }

    Tensor clone() const {
        Tensor twin(shape_);
        copy(twin.data(), data(), cudaMemcpyDeviceToDevice);
        return twin;
    }

    T* data() { return data_.get(); }  // null when there are no elements
    const T* data() const { return data_.get(); }
    const Shape& shape() const { return shape_; }
    std::int64_t size() const { return size_; }
    std::size_t bytes() const { return size_ * sizeof(T); }

  private:
    struct Free {
        // A destructor must not throw. If the device has failed, the next checked call says so.
        void operator()(T* memory) const { cudaFree(memory); }
    };

    void swap(Tensor& other) noexcept {
        std::swap(shape_, other.shape_);
        std::swap(size_, other.size_);
        std::swap(data_, other.data_);
    }

    void copy(T* to, const T* from, cudaMemcpyKind direction) const {
        if (size_ != 0) check(cudaMemcpy(to, from, bytes(), direction), "copying a tensor");
    }

    Shape shape_ = {0};
    std::int64_t size_ = 0;
    std::unique_ptr<T, Free> data_;
};

}  // namespace lab
