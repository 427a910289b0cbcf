#include "machine/image.h"

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "report/stop.h"

namespace warpbook::detail {
namespace {

struct Symbol {
    Range range;
    bool is_library;
};

// Never destroyed, like all of the runtime's state: the program's own destructors may still call
// in.
auto& symbols = *new std::vector<Symbol>;

bool is_library_name(const char* mangled) {
    if (std::strncmp(mangled, "_Z", 2) != 0) return false;
    const char* scope = mangled + 2 + std::strspn(mangled + 2, "ZNKL");
    for (const char* prefix :
         {"St", "9__gnu_cxx", "8warpbook", "6nvcuda", "18cooperative_groups"}) {
        if (std::strncmp(scope, prefix, std::strlen(prefix)) == 0) return true;
    }
    return false;
}

void read_symbols(const char* file) {
    const auto* header = reinterpret_cast<const Elf64_Ehdr*>(file);
    const auto* sections = reinterpret_cast<const Elf64_Shdr*>(file + header->e_shoff);
    for (const Elf64_Shdr* table = sections; table != sections + header->e_shnum; ++table) {
        if (table->sh_type != SHT_SYMTAB) continue;
        const char* names = file + sections[table->sh_link].sh_offset;
        const auto* first = reinterpret_cast<const Elf64_Sym*>(file + table->sh_offset);
        for (const auto* entry = first; entry != first + table->sh_size / table->sh_entsize;
             ++entry) {
            if (entry->st_size == 0) continue;
            symbols.push_back(
                {{entry->st_value, entry->st_size}, is_library_name(names + entry->st_name)});
        }
    }
    std::sort(symbols.begin(), symbols.end(),
              [](const Symbol& a, const Symbol& b) { return a.range.begin < b.range.begin; });
}

int read_segments(dl_phdr_info* program, std::size_t /*size*/, void* /*data*/) {
    std::uintptr_t begin = UINTPTR_MAX, end = 0, constants_end = 0;
    for (int i = 0; i < program->dlpi_phnum; ++i) {
        const auto& segment = program->dlpi_phdr[i];
        if (segment.p_type != PT_LOAD && segment.p_type != PT_GNU_RELRO) continue;
        const Range range{segment.p_vaddr, segment.p_memsz};
        begin = std::min(begin, range.begin);
        end = std::max(end, range.end());
        if ((segment.p_flags & PF_X) != 0) image.code = range;
        if ((segment.p_flags & PF_W) == 0 || segment.p_type == PT_GNU_RELRO) {
            constants_end = std::max(constants_end, range.end());
        }
    }
    image.read_only = {begin, constants_end - begin};
    image.writable = {constants_end, end - constants_end};
    return 1;  // the executable comes first, and the libraries do not matter
}

const Symbol* find_symbol(std::uintptr_t address) {
    const auto after =
        std::upper_bound(symbols.begin(), symbols.end(), address,
                         [](std::uintptr_t a, const Symbol& s) { return a < s.range.begin; });
    return after != symbols.begin() && after[-1].range.contains(address) ? &after[-1] : nullptr;
}

}  // namespace

void load_image() {
    dl_iterate_phdr(read_segments, nullptr);

    const int file = open(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), O_RDONLY);
    const off_t size = lseek(file, 0, SEEK_END);
    void* contents = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (contents == MAP_FAILED) stop_unsupported("programs that cannot read their own executable");
    read_symbols(static_cast<const char*>(contents));
    munmap(contents, size);
    close(file);
}

Range symbol_at(std::uintptr_t address) {
    const Symbol* symbol = find_symbol(address);
    return symbol != nullptr ? symbol->range : Range{};
}

bool is_library_code(std::uintptr_t address) {
    const Symbol* function = find_symbol(address);
    return function != nullptr && function->is_library;
}

CallStack capture_stack() {
    struct Walk {
        CallStack stack{};
        std::size_t depth = 0;
    } walk;
    // The unwinder, unlike a walk along frame pointers, gets through signals and the C library.
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* data) {
            auto& state = *static_cast<Walk*>(data);
            int interrupted = 0;
            const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
            if (image.code.contains(address)) {
                state.stack[state.depth++] = interrupted != 0 ? address : address - 1;
            }
            return state.depth == state.stack.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
        },
        &walk);
    return walk.stack;
}

}  // namespace warpbook::detail
