// cuBLAS's products of two matrices.
#include "ptx/libraries/blas.h"
#include "ptx/libraries/cublas_handles.h"

namespace warpbook::detail::ptx {
namespace {

struct Stored {
    const void* memory;
    cudaDataType type;
    int stride;
    long long batch_step = 0;
};

struct GemmShape {
    cublasOperation_t a_form, b_form;
    int m, n, k;
};

struct GemmScalars {
    const void *alpha, *beta;
    cudaDataType type;
};

struct Batch {
    int count = 1;
    bool has_pointer_lists = false;
};

Matrix matrix_in_batch(LibraryCall& call, Matrix first, Batch batch, const Stored& stored,
                       int number) {
    if (batch.has_pointer_lists) {
        const void* const entry = static_cast<const char*>(stored.memory) + number * sizeof(void*);
        call.move_bytes({entry, CUDA_R_64F, 1, 1, 1}, static_cast<void*>(&first.memory), false);
    } else {
        first.memory = static_cast<const char*>(first.memory) +
                       number * stored.batch_step * bytes_of(first.type);
    }
    return first;
}

cublasStatus_t run_gemm(const char* name, cublasHandle_t handle, GemmShape gemm,
                        GemmScalars scalars, Stored a, Stored b, Stored c, Batch batch = {}) {
    const auto shaped = [](const Stored& stored, int rows, int columns, cublasOperation_t form) {
        if (form != CUBLAS_OP_N) std::swap(rows, columns);
        return Matrix{stored.memory, stored.type, rows, columns, stored.stride};
    };
    const MatrixProduct first{shaped(a, gemm.m, gemm.k, gemm.a_form),
                              shaped(b, gemm.k, gemm.n, gemm.b_form),
                              shaped(c, gemm.m, gemm.n, CUBLAS_OP_N), gemm.a_form != CUBLAS_OP_N,
                              gemm.b_form != CUBLAS_OP_N};
    if (std::min({gemm.m, gemm.n, gemm.k, batch.count}) < 0) {
        return refuse(CUBLAS_STATUS_INVALID_VALUE, "a size is negative");
    }
    for (const Matrix& matrix : {first.a, first.b, first.c}) {
        if (matrix.stride >= std::max<std::int64_t>(matrix.rows, 1)) continue;
        return refuse(
            CUBLAS_STATUS_INVALID_VALUE,
            "a leading dimension is less than its matrix's rows, and cuBLAS stores by columns");
    }
    const Scalar alpha(handle, scalars.alpha, scalars.type),
        beta(handle, scalars.beta, scalars.type);
    return run_with_handle(name, handle, [=](LibraryCall& call) {
        for (int number = 0; number < batch.count; ++number) {
            MatrixProduct product = first;
            product.a = matrix_in_batch(call, first.a, batch, a, number);
            product.b = matrix_in_batch(call, first.b, batch, b, number);
            product.c = matrix_in_batch(call, first.c, batch, c, number);
            compute_product(call, product, alpha.in(call), beta.in(call));
        }
    });
}

cudaDataType scalar_type_for(cublasComputeType_t computed_as) {
    const int plain = computed_as & ~1;  // each is followed by its pedantic form
    return plain == CUBLAS_COMPUTE_16F   ? CUDA_R_16F
           : plain == CUBLAS_COMPUTE_64F ? CUDA_R_64F
           : plain == CUBLAS_COMPUTE_32I ? CUDA_R_32I
                                         : CUDA_R_32F;
}

}  // namespace
}  // namespace warpbook::detail::ptx

using namespace warpbook::detail::ptx;

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-multi-level-*): T is a type
#define WARPBOOK_GEMM(P, T)                                                                      \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t handle, cublasOperation_t a_form,           \
                                      cublasOperation_t b_form, int m, int n, int k,             \
                                      const T* alpha, const T* a, int lda, const T* b, int ldb,  \
                                      const T* beta, T* c, int ldc) {                            \
        return run_gemm("cublas" #P "gemm", handle, {a_form, b_form, m, n, k},                   \
                        {alpha, beta, type_of<T>}, {a, type_of<T>, lda}, {b, type_of<T>, ldb},   \
                        {c, type_of<T>, ldc});                                                   \
    }                                                                                            \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                \
        cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n, \
        int k, const T* alpha, const T* a, int lda, long long a_step, const T* b, int ldb,       \
        long long b_step, const T* beta, T* c, int ldc, long long c_step, int count) {           \
        return run_gemm(__func__, handle, {a_form, b_form, m, n, k}, {alpha, beta, type_of<T>},  \
                        {a, type_of<T>, lda, a_step}, {b, type_of<T>, ldb, b_step},              \
                        {c, type_of<T>, ldc, c_step}, {count});                                  \
    }                                                                                            \
    cublasStatus_t cublas##P##gemmBatched(                                                       \
        cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n, \
        int k, const T* alpha, const T* const* a, int lda, const T* const* b, int ldb,           \
        const T* beta, T* const* c, int ldc, int count) {                                        \
        return run_gemm(__func__, handle, {a_form, b_form, m, n, k}, {alpha, beta, type_of<T>},  \
                        {a, type_of<T>, lda}, {b, type_of<T>, ldb}, {c, type_of<T>, ldc},        \
                        {count, true});                                                          \
    }
WARPBOOK_GEMM(S, float)
WARPBOOK_GEMM(D, double)
// NOLINTEND(bugprone-macro-parentheses, bugprone-multi-level-*)

cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t a_form,
                           cublasOperation_t b_form, int m, int n, int k, const __half* alpha,
                           const __half* a, int lda, const __half* b, int ldb, const __half* beta,
                           __half* c, int ldc) {
    return run_gemm(__func__, handle, {a_form, b_form, m, n, k}, {alpha, beta, CUDA_R_16F},
                    {a, CUDA_R_16F, lda}, {b, CUDA_R_16F, ldb}, {c, CUDA_R_16F, ldc});
}

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t a_form,
                             cublasOperation_t b_form, int m, int n, int k, const float* alpha,
                             const void* a, cudaDataType a_type, int lda, const void* b,
                             cudaDataType b_type, int ldb, const float* beta, void* c,
                             cudaDataType c_type, int ldc) {
    return run_gemm(__func__, handle, {a_form, b_form, m, n, k}, {alpha, beta, CUDA_R_32F},
                    {a, a_type, lda}, {b, b_type, ldb}, {c, c_type, ldc});
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t a_form,
                            cublasOperation_t b_form, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t computed_as,
                            cublasGemmAlgo_t /*algorithm*/) {
    return run_gemm(__func__, handle, {a_form, b_form, m, n, k},
                    {alpha, beta, scalar_type_for(computed_as)}, {a, a_type, lda}, {b, b_type, ldb},
                    {c, c_type, ldc});
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long a_step, const void* b,
    cudaDataType b_type, int ldb, long long b_step, const void* beta, void* c, cudaDataType c_type,
    int ldc, long long c_step, int count, cublasComputeType_t computed_as,
    cublasGemmAlgo_t /*algorithm*/) {
    return run_gemm(__func__, handle, {a_form, b_form, m, n, k},
                    {alpha, beta, scalar_type_for(computed_as)}, {a, a_type, lda, a_step},
                    {b, b_type, ldb, b_step}, {c, c_type, ldc, c_step}, {count});
}
