#include "ptx/libraries/cublas_handles.h"

#include <set>

#include "hook.h"
#include "machine/lock.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    bool scalars_are_on_device = false;
};

namespace warpbook::detail::ptx {
namespace {

auto& live_handles = *new std::set<cublasHandle_t>;

cublasStatus_t status_of(cudaError_t status) {
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

template <class Body>
cublasStatus_t handle_call(cublasHandle_t handle, const Body& body) {
    const std::lock_guard lock(runtime_mutex);
    if (!live_handles.contains(handle)) {
        return refuse(CUBLAS_STATUS_NOT_INITIALIZED,
                      "the handle is destroyed, or was never created");
    }
    return body();
}

cublasStatus_t copy_matrix(size_t rows, size_t columns, size_t size, const void* from,
                           size_t from_stride, void* to, size_t to_stride, cudaMemcpyKind kind) {
    if (from_stride == rows && to_stride == rows) {
        return status_of(cudaMemcpy(to, from, size * rows * columns, kind));
    }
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

cublasStatus_t refuse(cublasStatus_t status, const char* reason) {
    refuse_library_call(cublasGetStatusName(status), reason);
    return status;
}

cublasStatus_t run_with_handle(const char* name, cublasHandle_t handle,
                               const std::function<void(LibraryCall&)>& body) {
    return handle_call(handle,
                       [&] { return status_of(run_library_call(name, handle->stream, body)); });
}

bool scalars_are_on_device(cublasHandle_t handle) {
    return live_handles.contains(handle) && handle->scalars_are_on_device;
}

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
