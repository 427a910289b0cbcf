#include "ptx/decode/kernel.h"

#include <set>

#include "machine/arena.h"
#include "machine/variables.h"
#include "ptx/decode/definitions.h"
#include "ptx/decode/routine.h"
#include "ptx/decode/symbols.h"

namespace warpbook::detail::ptx {
namespace {

std::size_t aligned(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

// The functions and the shared variables that a kernel may use.
class Survey {
  public:
    explicit Survey(const Function& entry) {
        add(entry);
        // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
        for (std::size_t i = 0; i < functions.size(); ++i) look_through(*functions[i]);
    }

    std::vector<const Function*> functions;
    std::vector<const Declaration*> shared;

  private:
    void add(const Function& function) {
        if (function.has_body && seen_.insert(&function).second) functions.push_back(&function);
    }

    void add(const Declaration* variable) {
        const bool is_shared = variable != nullptr && variable->space == Declaration::Space::shared;
        if (is_shared && seen_.insert(variable).second) shared.push_back(variable);
    }

    void look_through(const Function& function) {
        for (const Declaration& declared : function.declarations) add(&declared);
        for (const Statement& statement : function.statements) {
            for (const Term& term : statement.operands) look_at(*function.module, term);
            if (name_of(statement) == "call" && calls_through_pointer(function, statement)) {
                add_all();
            }
        }
    }

    void look_at(const Module& module, const Term& term) {
        for (const Term& part : term.parts) look_at(module, part);
        if (term.name.empty() || term.name[0] == '%') return;
        add(find_variable(module, term.name));
        const Function* callee = find_function(module, term.name);
        if (callee != nullptr && !callee->is_kernel && find_builtin(term.name) == nullptr) {
            add(*callee);
        }
    }

    static bool calls_through_pointer(const Function& caller, const Statement& call) {
        const auto callee = std::ranges::find(call.operands, Term::Form::name, &Term::form);
        return callee != call.operands.end() &&
               find_function(*caller.module, callee->name) == nullptr;
    }

    void add_all() {
        for (const Module& module : all_modules()) {
            for (const auto& [name, function] : module.functions) {
                if (!function.is_kernel) add(function);
            }
        }
    }

    std::set<const void*> seen_;
};

Word add_shared(Kernel& kernel, Buffer& buffer, std::size_t start) {
    const auto number = static_cast<Word>(kernel.shared.size());
    if (number > SharedVariable::within_block >> SharedVariable::number_shift) {
        throw BadPtx("kernels with more than 126 __shared__ variables");
    }
    const auto address = static_cast<Word>((number << SharedVariable::number_shift) +
                                           SharedVariable::gap_before + start);
    kernel.shared.push_back({&buffer, static_cast<Word>(start), address});
    return address;
}

// As on a GPU, the first kibibyte is CUDA's own, and the dynamic part comes last.
void place_shared_variables(KernelLayout& layout,
                            const std::vector<const Declaration*>& variables) {
    static Buffer& reserved =
        place_shared("CUDA's own shared memory", limits::shared_bytes_reserved, {}, 16, 0);
    add_shared(layout.kernel, reserved, 0);
    std::size_t end = limits::shared_bytes_reserved, dynamic_alignment = 16;
    for (const Declaration* variable : variables) {
        if (variable->is_extern) {
            dynamic_alignment = std::max(dynamic_alignment, variable->alignment);
            continue;
        }
        const std::size_t start = aligned(end, variable->alignment);
        end = start + variable->bytes;
        if (end > SharedVariable::gap_before) throw BadPtx("__shared__ variables as large as this");
        Buffer& buffer = place_shared(plain_name(variable->name), variable->bytes, {},
                                      variable->alignment, start);
        layout.shared_addresses[variable] = add_shared(layout.kernel, buffer, start);
    }
    layout.kernel.info.static_shared_bytes = end - limits::shared_bytes_reserved;
    const Word dynamic = add_shared(layout.kernel, *arena.owner(dynamic_shared_memory()),
                                    aligned(end, std::min(dynamic_alignment, limits::kib)));
    for (const Declaration* variable : variables) {
        layout.shared_addresses.try_emplace(variable, dynamic);
    }
}

void decode_kernel(const Function& entry, Kernel& kernel) {
    kernel.function = &entry;
    kernel.info.name = plain_name(entry.name);
    if (entry.max_threads != 0) {
        kernel.info.max_threads = std::min<Wide>(entry.max_threads, limits::block_threads);
    }
    for (const Declaration* parameter : entry.parameters) {
        kernel.parameters.push_back(
            {aligned(kernel.parameter_bytes, parameter->alignment), parameter->bytes});
        kernel.parameter_bytes = kernel.parameters.back().end();
        if (kernel.parameter_bytes > 32 * limits::kib) {
            throw BadPtx("more than 32 KiB of parameters");
        }
    }
    const Survey survey(entry);
    KernelLayout layout{kernel};
    place_shared_variables(layout, survey.shared);
    for (const Function* function : survey.functions) kernel.routines.try_emplace(function);
    for (const Function* function : survey.functions) {
        decode_routine(layout, *function, kernel.routines[function]);
    }
    kernel.root.routine = &kernel.routines[&entry];
}

}  // namespace

Kernel& kernel_for(const Function& entry, bool is_timed) {
    static auto& kernels = *new std::map<std::pair<const Function*, bool>, Kernel>;
    if (!entry.has_body) {
        throw BadPtx("a launch of `" + std::string(entry.name) + "`, which has no body");
    }
    const auto [found, is_new] = kernels.try_emplace({&entry, is_timed});
    found->second.is_timed = is_timed;
    if (is_new) decode_kernel(entry, found->second);
    return found->second;
}

}  // namespace warpbook::detail::ptx
