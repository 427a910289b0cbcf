// Lab 14's kernels and cuBLAS, on the same random matrices. The host checks a sample of cuBLAS's
// result, and every element of ours is then compared with that.
#include <cublas_v2.h>

#include "../../chapter08/14_matmul/ladder.cuh"
#include "../../chapter08/14_matmul/reference.cuh"
#include "lab/harness.cuh"
#include "lab/timing.cuh"

constexpr int64_t size = 4096;

void check_cublas(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error("cuBLAS failed");
}

template <class Work>
void report(const char* name, const Work& work) {
    std::printf("%s %.4f ms\n", name, 1e3 * lab::median_seconds(work));
}

void measure() {
    const auto a = random_operand<half>(lab::Generator(1), size, size);
    const auto b = random_operand<half>(lab::Generator(2), size, size);
    lab::Tensor<float> out({size, size});

    cublasHandle_t handle = nullptr;
    check_cublas(cublasCreate(&handle));
    // cuBLAS reads by columns, so it is asked for the transposed product.
    const auto by_cublas = [&](float* c) {
        const float one = 1, zero = 0;
        check_cublas(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, size, size, size, &one,
                                  b.tensor.data(), CUDA_R_16F, size, a.tensor.data(), CUDA_R_16F,
                                  size, &zero, c, CUDA_R_32F, size, CUBLAS_COMPUTE_32F,
                                  CUBLAS_GEMM_DEFAULT));
    };
    const auto expected = result_of<float>(size * size, by_cublas);
    check_product<lab::Fp16>("cuBLAS", expected, a, b, {false, true}, 1021);
    report("cuBLAS", [&] { by_cublas(out.data()); });
    check_cublas(cublasDestroy(handle));

    const lab::Tolerance tolerance{0.01};  // one product left out would typically be 0.25
    const auto any_shape = [&](float* c) {
        matmul_into<lab::Fp16>(c, a.tensor, b.tensor, {false, true});
    };
    lab::run_kernel("any shape", expected, any_shape, tolerance);
    report("any shape", [&] { any_shape(out.data()); });

    PaddedProduct product(a.tensor, b.tensor);
    for (const Step& step : ladder) {
        lab::run_kernel(step.name, expected, [&](float* c) { product.run(step, c); }, tolerance);
        report(step.name, [&] { product.launch(step); });
    }
}

int main() { return lab::run_lab(lab::WithoutGpu::skip, measure); }
