// The part of cuBLAS that the simulator has. A program gets this only if its toolkit lacks
// NVIDIA's. Matrices are stored by columns.
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
struct __half;
#endif

enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16,
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t : int {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH
};
enum cublasGemmAlgo_t : int { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 };
enum cublasComputeType_t : int {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC = 65,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC = 69,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC = 71,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32I_PEDANTIC = 73,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
using cublasHandle_t = struct cublasContext*;

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSgemm cublasSgemm_v2
#define cublasDgemm cublasDgemm_v2
#define cublasSgemv cublasSgemv_v2
#define cublasDgemv cublasDgemv_v2
#define cublasSaxpy cublasSaxpy_v2
#define cublasDaxpy cublasDaxpy_v2
#define cublasSdot cublasSdot_v2
#define cublasDdot cublasDdot_v2
#define cublasSscal cublasSscal_v2
#define cublasDscal cublasDscal_v2
#define cublasScopy cublasScopy_v2
#define cublasDcopy cublasDcopy_v2
#define cublasSnrm2 cublasSnrm2_v2
#define cublasDnrm2 cublasDnrm2_v2
#define cublasSasum cublasSasum_v2
#define cublasDasum cublasDasum_v2

#pragma GCC visibility push(default)
extern "C" {

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* memory, size_t bytes);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int size, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasGetVector(int n, int size, const void* from, int from_step, void* to,
                               int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void* from, int from_stride,
                               void* to, int to_stride);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void* from, int from_stride,
                               void* to, int to_stride);

#define WARPBOOK_BLAS(P, T)                                                                        \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, \
                                      int n, int k, const T* alpha, const T* a, int lda,           \
                                      const T* b, int ldb, const T* beta, T* c, int ldc);          \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n, int k, const T* alpha, \
        const T* a, int lda, long long a_step, const T* b, int ldb, long long b_step,              \
        const T* beta, T* c, int ldc, long long c_step, int count);                                \
    cublasStatus_t cublas##P##gemmBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t,    \
                                          int m, int n, int k, const T* alpha, const T* const* a,  \
                                          int lda, const T* const* b, int ldb, const T* beta,      \
                                          T* const* c, int ldc, int count);                        \
    cublasStatus_t cublas##P##gemv_v2(cublasHandle_t, cublasOperation_t, int m, int n,             \
                                      const T* alpha, const T* a, int lda, const T* x, int x_step, \
                                      const T* beta, T* y, int y_step);                            \
    cublasStatus_t cublas##P##axpy_v2(cublasHandle_t, int n, const T* alpha, const T* x,           \
                                      int x_step, T* y, int y_step);                               \
    cublasStatus_t cublas##P##dot_v2(cublasHandle_t, int n, const T* x, int x_step, const T* y,    \
                                     int y_step, T* result);                                       \
    cublasStatus_t cublas##P##scal_v2(cublasHandle_t, int n, const T* alpha, T* x, int x_step);    \
    cublasStatus_t cublas##P##copy_v2(cublasHandle_t, int n, const T* x, int x_step, T* y,         \
                                      int y_step);                                                 \
    cublasStatus_t cublas##P##nrm2_v2(cublasHandle_t, int n, const T* x, int x_step, T* result);   \
    cublasStatus_t cublas##P##asum_v2(cublasHandle_t, int n, const T* x, int x_step, T* result);
WARPBOOK_BLAS(S, float)
WARPBOOK_BLAS(D, double)
#undef WARPBOOK_BLAS

cublasStatus_t cublasHgemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                           int k, const __half* alpha, const __half* a, int lda, const __half* b,
                           int ldb, const __half* beta, __half* c, int ldc);
cublasStatus_t cublasSgemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                             int k, const float* alpha, const void* a, cudaDataType a_type, int lda,
                             const void* b, cudaDataType b_type, int ldb, const float* beta,
                             void* c, cudaDataType c_type, int ldc);
cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                            int k, const void* alpha, const void* a, cudaDataType a_type, int lda,
                            const void* b, cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t computed_as,
                            cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                          int m, int n, int k, const void* alpha, const void* a,
                                          cudaDataType a_type, int lda, long long a_step,
                                          const void* b, cudaDataType b_type, int ldb,
                                          long long b_step, const void* beta, void* c,
                                          cudaDataType c_type, int ldc, long long c_step, int count,
                                          cublasComputeType_t computed_as, cublasGemmAlgo_t);
}
#pragma GCC visibility pop
