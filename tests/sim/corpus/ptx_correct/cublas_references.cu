#include <cublas_v2.h>

#include "../corpus.h"

constexpr int m = 12, n = 7, k = 20, stride = 24, size = 4 * stride * stride;

void show_products(cublasHandle_t handle) {
    const float alpha = 2, beta = -1, zero = 0;
    const float *a = sample<float>(size), *b = sample<float>(size + 3) + 3;
    auto* c = sample<float>(size);
    for (const auto a_form : {CUBLAS_OP_N, CUBLAS_OP_T}) {
        for (const auto b_form : {CUBLAS_OP_N, CUBLAS_OP_T}) {
            cublasSgemm(handle, a_form, b_form, m, n, k, &alpha, a, stride, b, stride, &beta, c, m);
            show(c, size);
        }
        cublasSgemv(handle, a_form, m, n, &alpha, a, stride, b, 2, &beta, c, 3);
        show(c, size);
    }
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_T, m, n, k, &alpha, a, m, 300, b, n, 0,
                              &zero, c, m, 100, 3);
    show(c, size);

    auto* unwritten = fresh<float>(m * n);
    const half* halves = sample<half>(size);
    cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &alpha, halves, CUDA_R_16F, stride,
                 halves, CUDA_R_16F, k, &zero, unwritten, CUDA_R_32F, m, CUBLAS_COMPUTE_32F,
                 CUBLAS_GEMM_DEFAULT);
    show(unwritten, m * n);
}

void show_vectors(cublasHandle_t handle) {
    double *x = sample<double>(size), *y = sample<double>(size), result = 3;
    cublasDaxpy(handle, 50, &result, x, 2, y, 1);
    cublasDscal(handle, 20, &result, y, 3);
    show(y, size);
    cublasDdot(handle, 50, x, 1, y, 2, &result);
    std::printf("%.12g\n", result);
    cublasDnrm2(handle, 50, y, 1, &result);
    std::printf("%.12g\n", result);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cublasDasum(handle, 50, y, 1, x);
    cublasDaxpy(handle, 10, x, x + 1, 1, y, 1);
    show(y, size);
}

int main() {
    cublasHandle_t handle = nullptr;
    cublasCreate(&handle);
    show_products(handle);
    show_vectors(handle);
    std::puts(cublasGetStatusName(cublasDestroy(handle)));
}
