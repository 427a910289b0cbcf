// The runtime API: each form of copy and memset, put as a TransferRequest.
#include "api/call.h"
#include "api/device.h"
#include "api/transfer.h"

namespace warpbook::detail {
namespace {

using MaybeStream = std::optional<cudaStream_t>;

cudaError_t fill(const char* call, TransferSide to, int value, size_t width, size_t height,
                 MaybeStream stream = {}) {
    return run_transfer({call, to, {}, width, height, cudaMemcpyHostToDevice, stream, value});
}

TransferSide slice_of(cudaPitchedPtr array, cudaPos corner, size_t slice) {
    const size_t row = (corner.z + slice) * array.ysize + corner.y;
    return {static_cast<char*>(array.ptr) + row * array.pitch + corner.x, array.pitch};
}

cudaError_t copy_slices(const char* call, const cudaMemcpy3DParms& asked, MaybeStream stream = {}) {
    const cudaMemcpy3DParms copy = extra_features.without_arrays(asked);
    const auto [width, height, depth] = copy.extent;
    cudaError_t status = cudaSuccess;
    for (size_t slice = 0; slice < depth && status == cudaSuccess; ++slice) {
        const TransferSide to = slice_of(copy.dstPtr, copy.dstPos, slice);
        const TransferSide from = slice_of(copy.srcPtr, copy.srcPos, slice);
        status = run_transfer({call, to, from, width, height, copy.kind, stream});
    }
    return status;
}

cudaError_t fill_slices(const char* call, cudaPitchedPtr to, int value, cudaExtent extent,
                        MaybeStream stream = {}) {
    cudaError_t status = cudaSuccess;
    for (size_t slice = 0; slice < extent.depth && status == cudaSuccess; ++slice) {
        status = fill(call, slice_of(to, {}, slice), value, extent.width, extent.height, stream);
    }
    return status;
}

}  // namespace

void check_float_memset(double value, bool value_is_floating, size_t element_size) {
    // Byte patterns such as 0x7f and 0xff are used on purpose. 1 and 2.5f are meant as numbers.
    constexpr double largest_likely_number = 16;
    if (value == 0 || (!value_is_floating && (value < 0 || value > largest_likely_number))) return;
    const std::lock_guard lock(runtime_mutex);
    report_on_host("memset-as-fill", [&](Record& record) {
        record.number("byte", static_cast<int>(value) & 0xff);
        record.number("element_size", static_cast<std::int64_t>(element_size));
    });
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return run_transfer({__func__, {to, bytes}, {from, bytes}, bytes, 1, kind, {}});
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return run_transfer({__func__, {to, bytes}, {from, bytes}, bytes, 1, kind, stream});
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
    return run_transfer({__func__, {to, to_pitch}, {from, from_pitch}, width, height, kind, {}});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return run_transfer(
        {__func__, {to, to_pitch}, {from, from_pitch}, width, height, kind, stream});
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_slices(__func__, *copy); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
    return copy_slices(__func__, *copy, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    const TransferSide to{symbol, bytes, true, offset};
    return run_transfer({__func__, to, {from, bytes}, bytes, 1, kind, {}});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    const TransferSide to{symbol, bytes, true, offset};
    return run_transfer({__func__, to, {from, bytes}, bytes, 1, kind, stream});
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    const TransferSide from{symbol, bytes, true, offset};
    return run_transfer({__func__, {to, bytes}, from, bytes, 1, kind, {}});
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    const TransferSide from{symbol, bytes, true, offset};
    return run_transfer({__func__, {to, bytes}, from, bytes, 1, kind, stream});
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
    return fill(__func__, {to, bytes}, value, bytes, 1);
}
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return fill(__func__, {to, bytes}, value, bytes, 1, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return fill(__func__, {to, pitch}, value, width, height);
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill(__func__, {to, pitch}, value, width, height, stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
    return fill_slices(__func__, to, value, extent);
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
    return fill_slices(__func__, to, value, extent, stream);
}
