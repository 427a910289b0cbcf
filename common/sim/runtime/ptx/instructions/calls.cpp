// Calls, returns and other ends.
#include "ptx/decode/definitions.h"
#include "ptx/decode/symbols.h"
#include "ptx/run/checked.h"

namespace warpbook::detail::ptx {
namespace {

OwnBytes parameter_named(Decoder& d, const Term& term) {
    const Declaration* declared = d.declaration_of(term.name);
    const auto bytes = declared != nullptr ? d.layout.own_variable(*declared) : std::nullopt;
    if (!bytes) d.refuse();
    return *bytes;
}

const Op* enter(WarpRun& warp, const Op& op, const Routine& callee, unsigned callers,
                const Call& call) {
    if (warp.frame->depth > limits::deepest_recursion()) {
        require(on_deep_recursion(warp.block->checked(warp, op).witness.latest_thread(), false,
                                  op.site));
    }
    return warp.call(op, callee, callers, call.arguments);
}

const Op* call_through_pointer(WarpRun& warp, const Op& op, Slot pointer, const Call& call) {
    const auto& routines = warp.block->grid->kernel.routines;
    for (unsigned left = warp.lanes; left != 0;) {
        const Lanes* const targets = warp.at(pointer);  // a call may move the registers
        const Wide address = read<Wide>(targets, first_of(left));
        const unsigned callers =
            left & lanes_where([&](unsigned lane) { return read<Wide>(targets, lane) == address; });
        const auto callee = routines.find(function_at(address));
        if (callee == routines.end() || callee->first->is_kernel) {
            on_host_code_call(warp.block->checked(warp, op).witness.thread(first_of(callers)),
                              HostCode::pointer, op.site);
            throw LaunchFailed();
        }
        enter(warp, op, callee->second, callers, call);
        left &= ~callers;
    }
    return WarpRun::parked();
}

void call_function(Decoder& d) {
    d.take("uni");
    const std::size_t place = d.operand(0).form == Term::Form::list ? 1 : 0;
    Call call;
    if (place == 1) call.returned = parameter_named(d, d.part(d.operand(0), 0));
    if (d.operand_count() > place + 1 && d.operand(place + 1).form == Term::Form::list) {
        for (const Term& argument : d.operand(place + 1).parts) {
            call.arguments.push_back(parameter_named(d, argument));
        }
    }
    const std::string_view name = d.operand(place).name;
    if (const Builtin* builtin = find_builtin(name)) return builtin->decode(d, call);

    const Function* const function = find_function(*d.layout.function.module, name);
    if (function == nullptr) {
        d.emit([call, pointer = d.source(place, b64)](WarpRun& warp, const Op& op) {
            return call_through_pointer(warp, op, pointer, call);
        });
    } else if (const auto callee = d.kernel.routines.find(function);
               callee != d.kernel.routines.end() && !function->is_kernel) {
        d.emit([call, routine = &callee->second](WarpRun& warp, const Op& op) {
            return enter(warp, op, *routine, warp.lanes, call);
        });
    } else {
        throw BadPtx("a kernel's call of `" + std::string(plain_name(name)) + "`");
    }
    d.emit_quiet(
        [returned = call.returned](WarpRun& warp, const Op&) { warp.take_result(returned); });
}

void return_from_function(Decoder& d) {
    d.take("uni");
    d.emit_quiet([](WarpRun& warp, const Op&) { return warp.leave_function(); });
}

void exit_thread(Decoder& d) {
    d.emit_quiet([](WarpRun& warp, const Op&) { return warp.exit(); });
}

void trap(Decoder& d) {
    d.emit([](WarpRun& warp, const Op& op) -> const Op* {
        on_trap(warp.block->checked(warp, op).witness.latest_thread(), cudaErrorLaunchFailure, "");
        throw LaunchFailed();
    });
}

const Instructions<For::any_type> calling_instructions({
    {"call", call_function},
    {"ret", return_from_function},
    {"exit", exit_thread},
    {"trap", trap},
    {"brkpt", trap},
    {".branchtargets", [](Decoder&) {}},
});

}  // namespace
}  // namespace warpbook::detail::ptx
