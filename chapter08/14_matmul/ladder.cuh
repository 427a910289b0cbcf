// The ladder's steps, and the padding that lets them take any shape.
#pragma once

#include "../../common/lab/compare.cuh"
#include "any_shape.cuh"
#include "step1_a_tile_a_warp.cuh"
#include "step2_shared_memory.cuh"
#include "step6_double_buffering.cuh"

struct Step {
    const char* name;
    void (*kernel)(float*, const half*, const half*, int64_t, int64_t);
    int side, threads;  // of a block
};

const Step ladder[] = {
    {"a tile a warp", a_tile_a_warp_kernel, 64, 512},
    {"shared memory", shared_memory_kernel, 64, 512},
    {"many tiles a warp", many_tiles_kernel<>, block_side, block_threads},
    {"padding", padding_kernel, block_side, block_threads},
    {"wide loads", wide_loads_kernel, block_side, block_threads},
    {"double buffering", double_buffering_kernel, block_side, block_threads},
};

// a times b transposed, on copies that zeros have made whole blocks. So no step needs a guard.
class PaddedProduct {
  public:
    PaddedProduct(const lab::Tensor<half>& a, const lab::Tensor<half>& b)
        : shape_(shape_of_product(a.shape(), b.shape(), {false, true})),
          padded_{round_up(shape_.m, block_side), round_up(shape_.n, block_side),
                  round_up(shape_.k, slab_depth)},
          a_(padded_copy(a, {padded_.m, padded_.k})),
          b_(padded_copy(b, {padded_.n, padded_.k})),
          c_({padded_.m, padded_.n}) {
        if (padded_.m / 64 > 65'535)
            throw std::length_error("the ladder: M needs more than a grid's 65535 rows of blocks");
        if (std::max(padded_.n, padded_.k) > INT32_MAX)
            throw std::length_error("the ladder: N or K overflows a leading dimension");
    }

    void launch(const Step& step) {
        if (c_.size() == 0) return;
        const dim3 grid(padded_.n / step.side, padded_.m / step.side);
        step.kernel<<<grid, step.threads>>>(c_.data(), a_.data(), b_.data(), padded_.n, padded_.k);
    }

    // Leaves the m x n results in `out`.
    void run(const Step& step, float* out) {
        lab::require_tensor_cores<lab::Fp16>(step.kernel);
        lab::poison(c_);
        launch(step);
        lab::check_launch(step.name);
        copy_rows(out, shape_.n, c_.data(), padded_.n, shape_.m, shape_.n);
    }

  private:
    static int64_t round_up(int64_t size, int64_t tile) { return (size + tile - 1) / tile * tile; }

    template <class T>
    static void copy_rows(T* to, int64_t to_pitch, const T* from, int64_t from_pitch, int64_t rows,
                          int64_t columns) {
        if (rows == 0 || columns == 0) return;
        LAB_CHECK(cudaMemcpy2D(to, to_pitch * sizeof(T), from, from_pitch * sizeof(T),
                               columns * sizeof(T), rows, cudaMemcpyDeviceToDevice));
    }

    static lab::Tensor<half> padded_copy(const lab::Tensor<half>& matrix, const lab::Shape& shape) {
        lab::Tensor<half> copy(shape);
        LAB_CHECK(cudaMemset(copy.data(), 0, copy.bytes()));
        copy_rows(copy.data(), shape[1], matrix.data(), matrix.shape()[1], matrix.shape()[0],
                  matrix.shape()[1]);
        return copy;
    }

    lab::ProductShape shape_, padded_;
    lab::Tensor<half> a_, b_;
    lab::Tensor<float> c_;
};
