// The calls by which a program that nvcc has built hands its device code to the runtime.
#include "ptx/api/registry.h"

#include "api/process.h"
#include "machine/lock.h"
#include "machine/variables.h"
#include "ptx/decode/kernel.h"
#include "ptx/decode/symbols.h"

namespace warpbook::detail::ptx {
namespace {

auto& entries_by_stub = *new std::map<const void*, const Function*>;

struct FatBinaryHeader {
    std::uint32_t magic;
    std::uint16_t version, header_bytes;
    std::uint64_t bytes;
};

struct FatBinaryWrapper {
    int magic, version;
    const FatBinaryHeader* data;
};

// The tool has nvcc leave the PTX uncompressed, and add nothing else.
std::string_view ptx_in(const FatBinaryHeader& header) {
    std::string_view bytes(reinterpret_cast<const char*>(&header) + header.header_bytes,
                           header.bytes);
    const std::size_t start = bytes.find(".version");
    if (start == std::string_view::npos) throw BadPtx("device code that is not plain PTX");
    bytes.remove_prefix(start);
    return bytes.substr(0, bytes.find('\0'));
}

Buffer& variable_named(const Module& module, const char* name) {
    const std::lock_guard lock(runtime_mutex);
    return stopping_at_bad_ptx([&]() -> Buffer& {
        const Declaration* variable = find_variable(module, name);
        if (variable == nullptr) {
            throw BadPtx("a variable `" + std::string(name) + "` that its PTX lacks");
        }
        return buffer_of(module, *variable);
    });
}

}  // namespace

Kernel* kernel_named(const void* stub) {
    const std::lock_guard lock(runtime_mutex);
    const auto found = entries_by_stub.find(stub);
    if (found == entries_by_stub.end() || found->second == nullptr) return nullptr;
    return stopping_at_bad_ptx([&] { return &kernel_for(*found->second); });
}

WARPBOOK_HOOK const Module* __cudaRegisterFatBinary(const FatBinaryWrapper* wrapper) {
    start_process();
    return stopping_at_bad_ptx([&] { return &load_module(ptx_in(*wrapper->data)); });
}

// Where device code is linked, the tool sends each file's own form of the call above here.
WARPBOOK_HOOK void warpbook_register_linked(void (*add_symbols)(const Module*),
                                            const FatBinaryWrapper* wrapper) {
    add_symbols(__cudaRegisterFatBinary(wrapper));
}

WARPBOOK_HOOK void __cudaRegisterFatBinaryEnd() {}
WARPBOOK_HOOK void __cudaUnregisterFatBinary() {}
WARPBOOK_HOOK char __cudaInitModule() { return 1; }

WARPBOOK_HOOK void __cudaRegisterFunction(const Module* module, const void* stub,
                                          const char* /*alias*/, const char* name) {
    entries_by_stub[stub] = find_function(*module, name);
}

// A variable that is only declared here is registered by the file that defines it.
WARPBOOK_HOOK void __cudaRegisterVar(const Module* module, const void* stand_in,
                                     const char* /*alias*/, const char* name, int is_extern) {
    if (is_extern == 0) add_stand_in(stand_in, variable_named(*module, name));
}

WARPBOOK_HOOK void __cudaRegisterManagedVar(const Module* module, std::uintptr_t* pointer,
                                            const char* /*alias*/, const char* name,
                                            int is_extern) {
    if (is_extern == 0) *pointer = variable_named(*module, name).bytes.begin;
}

// The tool sends here each function of NVIDIA's that the program names and this runtime lacks.
WARPBOOK_HOOK void warpbook_lacks(const char* function) { stop_unsupported(function); }

}  // namespace warpbook::detail::ptx
