// The cuBLAS calls that take vectors.
#include <cmath>
#include <optional>

#include "ptx/libraries/blas.h"
#include "ptx/libraries/cublas_handles.h"
#include "report/stop.h"

namespace warpbook::detail::ptx {
namespace {

template <class T>
Matrix vector_of(const T* memory, int length, int step) {
    if (step <= 0) stop_unsupported("cuBLAS on a vector whose step is not positive");
    return {memory, type_of<T>, 1, std::max(length, 0), step};
}

template <class T>
cublasStatus_t run_gemv(const char* name, cublasHandle_t handle, cublasOperation_t form,
                        const Matrix& a, const T* alpha_at, const T* x, int x_step,
                        const T* beta_at, T* y, int y_step) {
    if (a.columns < 0 || a.rows < 0 || a.stride < a.rows) {
        return refuse(CUBLAS_STATUS_INVALID_VALUE, "a size is negative, or lda is less than m");
    }
    const bool is_transposed = form != CUBLAS_OP_N;
    const MatrixProduct product{a, vector_of(x, is_transposed ? a.rows : a.columns, x_step),
                                vector_of(y, is_transposed ? a.columns : a.rows, y_step),
                                is_transposed, true};
    const Scalar alpha(handle, alpha_at, a.type), beta(handle, beta_at, a.type);
    return run_with_handle(name, handle, [=](LibraryCall& call) {
        compute_product(call, product, alpha.in(call), beta.in(call));
    });
}

// y = alpha x, or y += alpha x. With no alpha it is 1.
cublasStatus_t run_scaling(const char* name, cublasHandle_t handle, const void* alpha_at,
                           const Matrix& x, const Matrix& y, bool adds) {
    const auto alpha =
        alpha_at != nullptr ? std::optional(Scalar(handle, alpha_at, x.type)) : std::nullopt;
    return run_with_handle(name, handle, [=](LibraryCall& call) {
        const double factor = alpha ? alpha->in(call) : 1;
        std::vector<double> values = call.fetch(x);
        const std::vector<double> old = adds ? call.fetch(y) : std::vector<double>();
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = adds ? std::fma(factor, values[i], old[i]) : factor * values[i];
        }
        call.deliver(y, values);
    });
}

enum class Sum : std::uint8_t { of_products, of_sizes, root_of_products };

// For a result on the host, the call waits for its stream.
cublasStatus_t run_sum(const char* name, cublasHandle_t handle, Sum kind, const Matrix& x,
                       const Matrix& y, void* result) {
    const bool stays_on_device = scalars_are_on_device(handle);
    return run_with_handle(name, handle, [=](LibraryCall& call) {
        const std::vector<double> a = call.fetch(x), b = call.fetch(y);
        double sum = 0;
        for (std::size_t i = 0; i < a.size(); ++i) {
            sum += kind == Sum::of_sizes ? std::fabs(a[i]) : a[i] * b[i];
        }
        if (kind == Sum::root_of_products) sum = std::sqrt(sum);
        if (stays_on_device) return call.deliver({result, x.type, 1, 1, 1}, {sum});
        put_number(result, x.type, sum);
        if (call.status == cudaSuccess) call.status = cudaStreamSynchronize(call.stream);
    });
}

}  // namespace
}  // namespace warpbook::detail::ptx

using namespace warpbook::detail::ptx;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define WARPBOOK_VECTOR_CALLS(P, T)                                                                \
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
WARPBOOK_VECTOR_CALLS(S, float)
WARPBOOK_VECTOR_CALLS(D, double)
