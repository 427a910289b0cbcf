// The cuBLAS calls that programs use as a reference.
#include <cmath>
#include <set>

#include <last/cublas_v2.h>  // ours, whether or not the toolkit has one

#include "hook.h"
#include "machine/lock.h"
#include "ptx/libraries/blas.h"
#include "report/stop.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    bool scalars_are_on_device = false;
};

namespace warpbook::detail::ptx {
namespace {

auto& live_handles = *new std::set<cublasHandle_t>;

template <class T>
constexpr cudaDataType type_of = sizeof(T) == 8 ? CUDA_R_64F : CUDA_R_32F;

cublasStatus_t refuse(cublasStatus_t status, const char* reason) {
    refuse_library_call(cublasGetStatusName(status), reason);
    return status;
}

cublasStatus_t status_of(cudaError_t status) {
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

template <class Body>
cublasStatus_t handle_call(cublasHandle_t handle, const Body& body) {
    const std::lock_guard lock(runtime_mutex);
    if (!live_handles.contains(handle))
        return refuse(CUBLAS_STATUS_NOT_INITIALIZED,
                      "the handle is destroyed, or was never created");
    return body();
}

// An alpha or a beta. On the host it is read at the call, and on the device when the work runs.
class Scalar {
  public:
    Scalar(cublasHandle_t handle, const void* pointer, cudaDataType type)
        : place_{pointer, type, 1, 1, 1},
          is_on_device_(live_handles.contains(handle) && handle->scalars_are_on_device),
          value_(is_on_device_ ? 0 : number_at(pointer, type)) {}

    double in(LibraryCall& call) const { return is_on_device_ ? call.fetch(place_)[0] : value_; }

  private:
    Matrix place_;
    bool is_on_device_;
    double value_;
};

template <class T>
Matrix vector_of(const T* memory, int length, int step) {
    if (step <= 0) stop_unsupported("cuBLAS on a vector whose step is not positive");
    return {memory, type_of<T>, 1, std::max(length, 0), step};
}

cublasStatus_t run(const char* name, cublasHandle_t handle,
                   const std::function<void(LibraryCall&)>& body) {
    return handle_call(handle,
                       [&] { return status_of(run_library_call(name, handle->stream, body)); });
}

struct Stored {
    const void* memory;
    cudaDataType type;
    int stride;
    long long batch_step = 0;
};

struct Gemm {
    cublasOperation_t a_form, b_form;
    int m, n, k;
    const void *alpha, *beta;
    cudaDataType scalar_type;
    Stored a, b, c;
    int count = 1;
    bool has_pointer_lists = false;
};

Matrix matrix_in_batch(LibraryCall& call, Matrix first, const Gemm& gemm, const Stored& stored,
                       int number) {
    if (gemm.has_pointer_lists) {
        call.move_bytes(
            {static_cast<const void* const*>(stored.memory) + number, CUDA_R_64F, 1, 1, 1},
            &first.memory, false);
    } else {
        first.memory = static_cast<const char*>(first.memory) +
                       number * stored.batch_step * bytes_of(first.type);
    }
    return first;
}

cublasStatus_t run_gemm(const char* name, cublasHandle_t handle, const Gemm& gemm) {
    const auto shaped = [](const Stored& stored, int rows, int columns, cublasOperation_t form) {
        if (form != CUBLAS_OP_N) std::swap(rows, columns);
        return Matrix{stored.memory, stored.type, rows, columns, stored.stride};
    };
    const MatrixProduct first{shaped(gemm.a, gemm.m, gemm.k, gemm.a_form),
                              shaped(gemm.b, gemm.k, gemm.n, gemm.b_form),
                              shaped(gemm.c, gemm.m, gemm.n, CUBLAS_OP_N),
                              gemm.a_form != CUBLAS_OP_N, gemm.b_form != CUBLAS_OP_N};
    if (std::min({gemm.m, gemm.n, gemm.k, gemm.count}) < 0)
        return refuse(CUBLAS_STATUS_INVALID_VALUE, "a size is negative");
    for (const Matrix& matrix : {first.a, first.b, first.c}) {
        if (matrix.stride >= std::max<std::int64_t>(matrix.rows, 1)) continue;
        return refuse(
            CUBLAS_STATUS_INVALID_VALUE,
            "a leading dimension is less than its matrix's rows, and cuBLAS stores by columns");
    }
    const Scalar alpha(handle, gemm.alpha, gemm.scalar_type),
        beta(handle, gemm.beta, gemm.scalar_type);
    return run(name, handle, [=](LibraryCall& call) {
        for (int number = 0; number < gemm.count; ++number) {
            MatrixProduct product = first;
            product.a = matrix_in_batch(call, first.a, gemm, gemm.a, number);
            product.b = matrix_in_batch(call, first.b, gemm, gemm.b, number);
            product.c = matrix_in_batch(call, first.c, gemm, gemm.c, number);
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

template <class T>
cublasStatus_t run_gemv(const char* name, cublasHandle_t handle, cublasOperation_t form,
                        const Matrix& a, const T* alpha_at, const T* x, int x_step,
                        const T* beta_at, T* y, int y_step) {
    if (a.columns < 0 || a.rows < 0 || a.stride < a.rows)
        return refuse(CUBLAS_STATUS_INVALID_VALUE, "a size is negative, or lda is less than m");
    const bool is_transposed = form != CUBLAS_OP_N;
    const MatrixProduct product{a, vector_of(x, is_transposed ? a.rows : a.columns, x_step),
                                vector_of(y, is_transposed ? a.columns : a.rows, y_step),
                                is_transposed, true};
    const Scalar alpha(handle, alpha_at, a.type), beta(handle, beta_at, a.type);
    return run(name, handle, [=](LibraryCall& call) {
        compute_product(call, product, alpha.in(call), beta.in(call));
    });
}

// y = alpha x, or y += alpha x. With no alpha it is 1.
cublasStatus_t run_scaling(const char* name, cublasHandle_t handle, const void* alpha_at,
                           const Matrix& x, const Matrix& y, bool adds) {
    const auto alpha =
        alpha_at != nullptr ? std::optional(Scalar(handle, alpha_at, x.type)) : std::nullopt;
    return run(name, handle, [=](LibraryCall& call) {
        const double factor = alpha ? alpha->in(call) : 1;
        std::vector<double> values = call.fetch(x);
        const std::vector<double> old = adds ? call.fetch(y) : std::vector<double>();
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = adds ? std::fma(factor, values[i], old[i]) : factor * values[i];
        call.deliver(y, values);
    });
}

enum class Sum : std::uint8_t { of_products, of_sizes, root_of_products };

// For a result on the host, the call waits for its stream.
cublasStatus_t run_sum(const char* name, cublasHandle_t handle, Sum kind, const Matrix& x,
                       const Matrix& y, void* result) {
    const bool stays_on_device = live_handles.contains(handle) && handle->scalars_are_on_device;
    return run(name, handle, [=](LibraryCall& call) {
        const std::vector<double> a = call.fetch(x), b = call.fetch(y);
        double sum = 0;
        for (std::size_t i = 0; i < a.size(); ++i)
            sum += kind == Sum::of_sizes ? std::fabs(a[i]) : a[i] * b[i];
        if (kind == Sum::root_of_products) sum = std::sqrt(sum);
        if (stays_on_device) return call.deliver({result, x.type, 1, 1, 1}, {sum});
        put_number(result, x.type, sum);
        if (call.status == cudaSuccess) call.status = cudaStreamSynchronize(call.stream);
    });
}

cublasStatus_t copy_matrix(size_t rows, size_t columns, size_t size, const void* from,
                           size_t from_stride, void* to, size_t to_stride, cudaMemcpyKind kind) {
    if (from_stride == rows && to_stride == rows)
        return status_of(cudaMemcpy(to, from, size * rows * columns, kind));
    return status_of(
        cudaMemcpy2D(to, size * to_stride, from, size * from_stride, size * rows, columns, kind));
}

template <class T>
cublasStatus_t set(cublasHandle_t handle, T cublasContext::* setting, T value) {
    return handle_call(handle, [&] {
        handle->*setting = value;
        return CUBLAS_STATUS_SUCCESS;
    });
}

}  // namespace
}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;
using namespace warpbook::detail::ptx;

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    const std::lock_guard lock(runtime_mutex);
    live_handles.insert(*handle = new cublasContext);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return handle_call(handle, [&] {
        live_handles.erase(handle);
        delete handle;
        return status_of(cudaDeviceSynchronize());
    });
}

// Programs often make this second kind of handle, and then never use it.
WARPBOOK_HOOK cublasStatus_t cublasLtCreate(cublasHandle_t* handle) { return cublasCreate(handle); }
WARPBOOK_HOOK cublasStatus_t cublasLtDestroy(cublasHandle_t handle) {
    return cublasDestroy(handle);
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return set(handle, &cublasContext::stream, stream);
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return set(handle, &cublasContext::scalars_are_on_device, mode == CUBLAS_POINTER_MODE_DEVICE);
}
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return handle_call(handle, [&] {
        *stream = handle->stream;
        return CUBLAS_STATUS_SUCCESS;
    });
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t /*mode*/) {
    return handle_call(handle, [] { return CUBLAS_STATUS_SUCCESS; });
}
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*memory*/, size_t /*bytes*/) {
    return handle_call(handle, [] { return CUBLAS_STATUS_SUCCESS; });
}

// These are all that can come back from here.
const char* cublasGetStatusName(cublasStatus_t status) {
    return status == CUBLAS_STATUS_SUCCESS           ? "CUBLAS_STATUS_SUCCESS"
           : status == CUBLAS_STATUS_NOT_INITIALIZED ? "CUBLAS_STATUS_NOT_INITIALIZED"
           : status == CUBLAS_STATUS_INVALID_VALUE   ? "CUBLAS_STATUS_INVALID_VALUE"
                                                     : "CUBLAS_STATUS_EXECUTION_FAILED";
}
const char* cublasGetStatusString(cublasStatus_t status) { return cublasGetStatusName(status); }

cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void* from, int from_stride,
                               void* to, int to_stride) {
    return copy_matrix(rows, columns, size, from, from_stride, to, to_stride,
                       cudaMemcpyHostToDevice);
}
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void* from, int from_stride,
                               void* to, int to_stride) {
    return copy_matrix(rows, columns, size, from, from_stride, to, to_stride,
                       cudaMemcpyDeviceToHost);
}
cublasStatus_t cublasSetVector(int n, int size, const void* from, int from_step, void* to,
                               int to_step) {
    return cublasSetMatrix(1, n, size, from, from_step, to, to_step);
}
cublasStatus_t cublasGetVector(int n, int size, const void* from, int from_step, void* to,
                               int to_step) {
    return cublasGetMatrix(1, n, size, from, from_step, to, to_step);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define WARPBOOK_BLAS(P, T)                                                                        \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t handle, cublasOperation_t a_form,             \
                                      cublasOperation_t b_form, int m, int n, int k,               \
                                      const T* alpha, const T* a, int lda, const T* b, int ldb,    \
                                      const T* beta, T* c, int ldc) {                              \
        return run_gemm("cublas" #P "gemm", handle,                                                \
                        {a_form,                                                                   \
                         b_form,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         beta,                                                                     \
                         type_of<T>,                                                               \
                         {a, type_of<T>, lda},                                                     \
                         {b, type_of<T>, ldb},                                                     \
                         {c, type_of<T>, ldc}});                                                   \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n,   \
        int k, const T* alpha, const T* a, int lda, long long a_step, const T* b, int ldb,         \
        long long b_step, const T* beta, T* c, int ldc, long long c_step, int count) {             \
        return run_gemm(__func__, handle,                                                          \
                        {a_form,                                                                   \
                         b_form,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         beta,                                                                     \
                         type_of<T>,                                                               \
                         {a, type_of<T>, lda, a_step},                                             \
                         {b, type_of<T>, ldb, b_step},                                             \
                         {c, type_of<T>, ldc, c_step},                                             \
                         count});                                                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmBatched(                                                         \
        cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n,   \
        int k, const T* alpha, const T* const* a, int lda, const T* const* b, int ldb,             \
        const T* beta, T* const* c, int ldc, int count) {                                          \
        return run_gemm(__func__, handle,                                                          \
                        {a_form,                                                                   \
                         b_form,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         beta,                                                                     \
                         type_of<T>,                                                               \
                         {a, type_of<T>, lda},                                                     \
                         {b, type_of<T>, ldb},                                                     \
                         {c, type_of<T>, ldc},                                                     \
                         count,                                                                    \
                         true});                                                                   \
    }                                                                                              \
    cublasStatus_t cublas##P##gemv_v2(cublasHandle_t handle, cublasOperation_t form, int m, int n, \
                                      const T* alpha, const T* a, int lda, const T* x, int x_step, \
                                      const T* beta, T* y, int y_step) {                           \
        return run_gemv("cublas" #P "gemv", handle, form, {a, type_of<T>, m, n, lda}, alpha, x,    \
                        x_step, beta, y, y_step);                                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##axpy_v2(cublasHandle_t handle, int n, const T* alpha, const T* x,    \
                                      int x_step, T* y, int y_step) {                              \
        return run_scaling("cublas" #P "axpy", handle, alpha, vector_of(x, n, x_step),             \
                           vector_of(y, n, y_step), true);                                         \
    }                                                                                              \
    cublasStatus_t cublas##P##scal_v2(cublasHandle_t handle, int n, const T* alpha, T* x,          \
                                      int x_step) {                                                \
        return run_scaling("cublas" #P "scal", handle, alpha, vector_of(x, n, x_step),             \
                           vector_of(x, n, x_step), false);                                        \
    }                                                                                              \
    cublasStatus_t cublas##P##copy_v2(cublasHandle_t handle, int n, const T* x, int x_step, T* y,  \
                                      int y_step) {                                                \
        return run_scaling("cublas" #P "copy", handle, nullptr, vector_of(x, n, x_step),           \
                           vector_of(y, n, y_step), false);                                        \
    }                                                                                              \
    cublasStatus_t cublas##P##dot_v2(cublasHandle_t handle, int n, const T* x, int x_step,         \
                                     const T* y, int y_step, T* result) {                          \
        return run_sum("cublas" #P "dot", handle, Sum::of_products, vector_of(x, n, x_step),       \
                       vector_of(y, n, y_step), result);                                           \
    }                                                                                              \
    cublasStatus_t cublas##P##nrm2_v2(cublasHandle_t handle, int n, const T* x, int x_step,        \
                                      T* result) {                                                 \
        return run_sum("cublas" #P "nrm2", handle, Sum::root_of_products, vector_of(x, n, x_step), \
                       vector_of(x, n, x_step), result);                                           \
    }                                                                                              \
    cublasStatus_t cublas##P##asum_v2(cublasHandle_t handle, int n, const T* x, int x_step,        \
                                      T* result) {                                                 \
        return run_sum("cublas" #P "asum", handle, Sum::of_sizes, vector_of(x, n, x_step),         \
                       vector_of(x, n, x_step), result);                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)
WARPBOOK_BLAS(S, float)
WARPBOOK_BLAS(D, double)

cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t a_form,
                           cublasOperation_t b_form, int m, int n, int k, const __half* alpha,
                           const __half* a, int lda, const __half* b, int ldb, const __half* beta,
                           __half* c, int ldc) {
    return run_gemm(__func__, handle,
                    {a_form,
                     b_form,
                     m,
                     n,
                     k,
                     alpha,
                     beta,
                     CUDA_R_16F,
                     {a, CUDA_R_16F, lda},
                     {b, CUDA_R_16F, ldb},
                     {c, CUDA_R_16F, ldc}});
}

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t a_form,
                             cublasOperation_t b_form, int m, int n, int k, const float* alpha,
                             const void* a, cudaDataType a_type, int lda, const void* b,
                             cudaDataType b_type, int ldb, const float* beta, void* c,
                             cudaDataType c_type, int ldc) {
    return run_gemm(__func__, handle,
                    {a_form,
                     b_form,
                     m,
                     n,
                     k,
                     alpha,
                     beta,
                     CUDA_R_32F,
                     {a, a_type, lda},
                     {b, b_type, ldb},
                     {c, c_type, ldc}});
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t a_form,
                            cublasOperation_t b_form, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t computed_as,
                            cublasGemmAlgo_t /*algorithm*/) {
    return run_gemm(__func__, handle,
                    {a_form,
                     b_form,
                     m,
                     n,
                     k,
                     alpha,
                     beta,
                     scalar_type_for(computed_as),
                     {a, a_type, lda},
                     {b, b_type, ldb},
                     {c, c_type, ldc}});
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t a_form, cublasOperation_t b_form, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long a_step, const void* b,
    cudaDataType b_type, int ldb, long long b_step, const void* beta, void* c, cudaDataType c_type,
    int ldc, long long c_step, int count, cublasComputeType_t computed_as,
    cublasGemmAlgo_t /*algorithm*/) {
    return run_gemm(__func__, handle,
                    {a_form,
                     b_form,
                     m,
                     n,
                     k,
                     alpha,
                     beta,
                     scalar_type_for(computed_as),
                     {a, a_type, lda, a_step},
                     {b, b_type, ldb, b_step},
                     {c, c_type, ldc, c_step},
                     count});
}
