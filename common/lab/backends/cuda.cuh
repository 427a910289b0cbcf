// The Cuda backend.
#pragma once

#include "../factories.cuh"
#include "handle.cuh"

namespace lab {
namespace detail {

// Makes a device the current one, and afterwards gives the caller's back.
class CurrentDevice {
  public:
    explicit CurrentDevice(int ordinal) try {
        check(cudaGetDevice(&previous_), "looking for a GPU");
        check(cudaSetDevice(ordinal), "selecting GPU " + std::to_string(ordinal));
    } catch (const CudaError& error) {
        throw DeviceError(DeviceError::unavailable, error.what());
    }
    CurrentDevice(const CurrentDevice&) = delete;
    CurrentDevice& operator=(const CurrentDevice&) = delete;
    ~CurrentDevice() { cudaSetDevice(previous_); }

  private:
    int previous_ = 0;
};

inline bool means_no_code(cudaError_t code) {
    return code == cudaErrorNoKernelImageForDevice || code == cudaErrorInvalidDeviceFunction ||
           code == cudaErrorInvalidPtx || code == cudaErrorUnsupportedPtxVersion;
}

}  // namespace detail

struct CudaDevice {
    static constexpr bool is_host = false;

    template <class T>
    using Buffer = Tensor<T>;

    template <class T>
    static Buffer<T> allocate(std::int64_t count) {
        return Tensor<T>({count});
    }

    // To the device or from it.
    template <class T>
    static void copy(T* to, const T* from, std::int64_t count) {
        check(cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyDefault), "copying paths");
    }

    static int default_ordinal() { return detail::default_gpu_ordinal(); }
    static void wait() { check(cudaStreamSynchronize(nullptr), "sampling"); }

    // Only a launch shows whether the program holds code for this card.
    static std::string test_and_name() {
        if (full<int>({1}, 42).to_host()[0] != 42) {
            throw DeviceError(DeviceError::launch, "a test kernel gave a wrong result");
        }
        int ordinal = 0;
        cudaDeviceProp properties{};
        LAB_CHECK(cudaGetDevice(&ordinal));
        LAB_CHECK(cudaGetDeviceProperties(&properties, ordinal));
        return properties.name;
    }

    // Does the work on that device. Whatever CUDA reports becomes a DeviceError.
    template <class Work>
    static auto run(int ordinal, const Work& work) {
        const detail::CurrentDevice current(ordinal);
        try {
            return work();
        } catch (const CudaError& error) {
            const bool no_code = detail::means_no_code(error.code());
            throw DeviceError(no_code ? DeviceError::compile : DeviceError::launch, error.what());
        }
    }
};

struct Cuda : Handle<Cuda, CudaDevice> {
    using Handle::Handle;
};

template <class T>
struct HostCapability<Cuda, T> : ForFloatAndDouble<T> {};

}  // namespace lab
