#include "ptx/libraries/matrix.h"

#include "api/call.h"
#include "api/transfer.h"

namespace warpbook::detail::ptx {
namespace {

// Calls `use` with a zero of the C++ type. The 16-bit floats are left to the caller.
template <class Use>
auto with_type(cudaDataType type, const Use& use) {
    switch (type) {
    case CUDA_R_32F:  // NOLINT(bugprone-branch-clone): the types differ
        return use(float());
    case CUDA_R_64F:
        return use(double());
    case CUDA_R_8I:
        return use(std::int8_t());
    case CUDA_R_32I:
        return use(std::int32_t());
    case CUDA_R_16F:
    case CUDA_R_16BF:
        return use(std::uint16_t());
    default:
        stop_unsupported("cuBLAS on complex numbers or 8-bit floats");
    }
}

bool is_half(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }
Format format_of(cudaDataType type) { return type == CUDA_R_16F ? Format::fp16 : Format::bf16; }

}  // namespace

std::size_t bytes_of(cudaDataType type) {
    return with_type(type, [](auto zero) { return sizeof zero; });
}

double number_at(const void* memory, cudaDataType type) {
    if (is_half(type)) return widen(format_of(type), *static_cast<const std::uint16_t*>(memory));
    return with_type(type, [&]<class T>(T) -> double { return *static_cast<const T*>(memory); });
}

void put_number(void* memory, cudaDataType type, double value) {
    if (is_half(type)) value = narrow(format_of(type), value, Rounding::rn);
    with_type(type, [&]<class T>(T) { *static_cast<T*>(memory) = static_cast<T>(value); });
}

void LibraryCall::move_bytes(const Matrix& matrix, void* packed, bool to_device) {
    if (status != cudaSuccess) return;
    const std::size_t size = bytes_of(matrix.type);
    const bool has_gaps = matrix.stride != matrix.rows && matrix.columns > 1;
    const std::size_t width = size * matrix.rows * (has_gaps ? 1 : matrix.columns);
    const TransferSide on_device{matrix.memory, has_gaps ? size * matrix.stride : width},
        on_host{packed, width};
    status = run_transfer({.call = name,
                           .to = to_device ? on_device : on_host,
                           .from = to_device ? on_host : on_device,
                           .width = width,
                           .height = static_cast<std::size_t>(has_gaps ? matrix.columns : 1),
                           .kind = to_device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost,
                           .stream = stream,
                           .is_librarys_own = true});
}

std::vector<double> LibraryCall::fetch(const Matrix& matrix) {
    const std::size_t size = bytes_of(matrix.type);
    std::vector<double> values(matrix.rows * matrix.columns);
    std::vector<char> packed(size * values.size());
    move_bytes(matrix, packed.data(), false);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = number_at(&packed[size * i], matrix.type);
    }
    return values;
}

void LibraryCall::deliver(const Matrix& matrix, const std::vector<double>& values) {
    const std::size_t size = bytes_of(matrix.type);
    std::vector<char> packed(size * values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        put_number(&packed[size * i], matrix.type, values[i]);
    }
    move_bytes(matrix, packed.data(), true);
}

cudaError_t run_library_call(const char* name, cudaStream_t stream,
                             const std::function<void(LibraryCall&)>& body) {
    const Work work = [name, body](cudaStream_t later) {
        LibraryCall call{name, later};
        body(call);
        return call.status;
    };
    return stream_call(stream, [&](Stream&) {
        return is_capturing(stream) ? capture(stream, name, work) : work(stream);
    });
}

void refuse_library_call(const char* error, const char* reason) {
    const std::lock_guard lock(runtime_mutex);
    Fault& fault = report_on_host(
        "api-error", [&](Record& record) { record.text("error", error).text("reason", reason); });
    fault.ignored = true;
    note_error_returned(fault, capture_stack());
}

}  // namespace warpbook::detail::ptx
