#include "ptx/decode/symbols.h"

#include <cxxabi.h>

#include <memory>

#include "machine/arena.h"

namespace warpbook::detail::ptx {
namespace {

auto& modules = *new std::deque<Module>;
auto& functions_with_address = *new std::vector<const Function*>(1);

template <class Symbol, class IsDefined>
const Symbol* find_definition(std::map<std::string_view, Symbol> Module::* table,
                              const Module& from, std::string_view name,
                              const IsDefined& is_defined) {
    const auto own = (from.*table).find(name);
    if (own == (from.*table).end()) return nullptr;
    if (is_defined(own->second)) return &own->second;
    for (const Module& module : modules) {
        const auto other = (module.*table).find(name);
        if (other != (module.*table).end() && is_defined(other->second)) return &other->second;
    }
    return &own->second;
}

Wide address_named(const Module& from, std::string_view name) {
    if (const Function* function = find_function(from, name)) return function_address(*function);
    if (const Declaration* variable = find_variable(from, name)) {
        return buffer_of(from, *variable).bytes.begin;
    }
    throw BadPtx("PTX that takes the address of `" + std::string(name) +
                 "`, which is not declared");
}

// Above every address of the host's code.
std::uint32_t code_address_of(const Module& module, unsigned source_line) {
    static auto& addresses = *new std::map<std::pair<const Module*, unsigned>, std::uint32_t>;
    if (source_line == 0) return 0;
    std::uint32_t& address = addresses[{&module, source_line}];
    if (address != 0) return address;
    address = 0x80000000 + source_line;
    for (auto earlier = modules.begin(); &*earlier != &module; ++earlier) {
        address += earlier->source_lines.size();
    }
    const SourceLine& line = module.source_lines[source_line];
    const auto file = module.files.find(line.file);
    Record("ptx-line", Record::always)
        .number("address", address)
        .text("file", file != module.files.end() ? file->second.c_str() : "")
        .number("line", line.line)
        .number("inlined_at", code_address_of(module, line.inlined_at))
        .write();
    return address;
}

}  // namespace

const Module& load_module(std::string_view text) {
    parse(text, modules.emplace_back());
    return modules.back();
}

const std::deque<Module>& all_modules() { return modules; }

const Function* find_function(const Module& from, std::string_view name) {
    if (const auto alias = from.aliases.find(name); alias != from.aliases.end()) {
        name = alias->second;
    }
    return find_definition(&Module::functions, from, name,
                           [](const Function& function) { return function.has_body; });
}

const Declaration* find_variable(const Module& from, std::string_view name) {
    return find_definition(&Module::variables, from, name,
                           [](const Declaration& variable) { return !variable.is_extern; });
}

Buffer& buffer_of(const Module& from, const Declaration& variable) {
    static auto& buffers = *new std::map<const Declaration*, Buffer*>;
    Buffer*& buffer = buffers[&variable];
    if (buffer != nullptr) return *buffer;

    const std::size_t bytes = std::max<std::size_t>(variable.bytes, 1);
    if (bytes > std::size_t{1} << 34) throw BadPtx("device variables as large as this");
    auto* const initial = static_cast<unsigned char*>(std::calloc(bytes, 1));
    std::ranges::copy(variable.initial, initial);
    const Space space = variable.is_managed                              ? Space::managed
                        : variable.space == Declaration::Space::constant ? Space::constant
                                                                         : Space::global;
    buffer = arena.owner(create_variable(space, plain_name(variable.name), bytes, {}, initial));

    // Only now, since a variable may hold its own address.
    for (const Relocation& relocation : variable.relocations) {
        const Wide address = address_named(from, relocation.symbol) + relocation.addend;
        const OpenBytes open(buffer, buffer->bytes);
        for (auto* copy : {initial, reinterpret_cast<unsigned char*>(buffer->bytes.begin)}) {
            std::memcpy(copy + relocation.offset, &address, sizeof address);
        }
    }
    return *buffer;
}

Wide function_address(const Function& function) {
    auto& known = functions_with_address;
    const auto number = static_cast<Word>(std::ranges::find(known, &function) - known.begin());
    if (number == known.size()) known.push_back(&function);
    return in_window(Window::code, 16 * number);  // the ABI has a use for the lowest bit
}

const Function* function_at(Wide address) {
    const Wide number = (address - in_window(Window::code, 0)) / 16;
    return number < functions_with_address.size() ? functions_with_address[number] : nullptr;
}

Site site_at(const Module& module, unsigned source_line, std::string_view instruction) {
    static auto& sites = *new std::map<std::pair<std::uint32_t, std::string_view>, Site>;
    const std::uint32_t address = code_address_of(module, source_line);
    Site& site = sites[{address, instruction}];
    return site != 0 ? site : site = add_site(address);
}

const char* plain_name(std::string_view mangled) {
    // Where device code is linked, nvcc gives a file's own names a prefix.
    if (mangled.starts_with("__nv_static_") && mangled.find("__Z") != std::string_view::npos) {
        mangled.remove_prefix(mangled.find("__Z") + 1);
    }
    std::string name(mangled);
    const std::unique_ptr<char, decltype(&std::free)> spelt(
        name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
        std::free);
    if (spelt != nullptr) {
        name.clear();
        int depth = 0;
        for (const char c : std::string_view(spelt.get())) {
            depth += c == '(' || c == '<' || c == '[';
            if (depth == 0) name += c;
            depth -= c == ')' || c == '>' || c == ']';
        }
        name.erase(name.find_last_not_of(' ') + 1);
        name.erase(0, name.find_last_of(": ") + 1);
    }
    return strdup(name.c_str());
}

}  // namespace warpbook::detail::ptx
