"""Words for a program that hangs, dies, or meets the simulator's limits."""

import signal
from collections.abc import Callable

from warpbook._report.facts import Explanation, Fault
from warpbook._terminal import counted

_SIGNALS: dict[int, tuple[str, str]] = {
    signal.SIGSEGV: ("a segmentation fault", "Look for a bad pointer, or an overrun local array."),
    signal.SIGFPE: (
        "an integer division by zero",
        "Can a size be 0? Divide after the bounds guard.",
    ),
    signal.SIGABRT: (
        "abort()",
        "An assert failed, an exception was not caught, or the host's heap is corrupt.",
    ),
    signal.SIGILL: ("an illegal instruction", "Does a function end without returning its value?"),
    signal.SIGKILL: ("SIGKILL", "The machine may have run out of memory."),
}

_MORE_TIME = "If the work is only large, `warpbook run` takes a longer --timeout."


def _who(fault: Fault) -> list[str]:
    return [f"{fault.at} was here"] if "at" in fault.record else []


def _timeout(fault: Fault) -> Explanation:
    cure = f"Look for a loop that never ends. {_MORE_TIME}"
    details = _who(fault)
    if fault.at.is_thread:
        blocks = fault.at.grid_threads // fault.at.block_threads
        done = f"{fault['blocks_begun'] - 1:,} of {counted(blocks, 'block')}"
        details.append(f"{done} had finished, in launch number {fault['launch_number']:,}")
        cure = (
            "Look for a loop that never ends, or for a block that waits for another: blocks run in "
            f"any order, perhaps one at a time. {_MORE_TIME}"
        )
    return Explanation("timeout", "the program was still running when time was up", details, cure)


def _stack_overflow(fault: Fault) -> Explanation:
    cure = "Look for a recursion that never ends, or a very large local array."
    return Explanation("crash", "the stack overflows", _who(fault), cure)


def _signal(fault: Fault) -> Explanation:
    what, cure = _SIGNALS.get(fault["signal"], (f"signal {fault['signal']}", ""))
    return Explanation("crash", f"the program dies of {what}", _who(fault), cure)


def _unsupported(fault: Fault) -> Explanation:
    title = f"the simulator does not support {fault['feature']}"
    return Explanation("unsupported", title, [], "docs/simulator.md lists what it supports.")


def _timing(_: Fault) -> Explanation:
    return Explanation(
        "warning",
        "this measures the simulator, and says nothing of a GPU's speed",
        [],
        "--profile gives counts that do carry over.",
    )


def _lost_output(_: Fault) -> Explanation:
    return Explanation(
        "warning",
        "what this kernel prints is lost, as on a GPU: the program ends without waiting for it",
        [],
        "Call cudaDeviceSynchronize() after the launch.",
    )


EXPLAINERS: dict[str, Callable[[Fault], Explanation]] = {
    "timeout": _timeout,
    "stack-overflow": _stack_overflow,
    "signal": _signal,
    "unsupported": _unsupported,
    "timing": _timing,
    "lost-output": _lost_output,
}
