"""Words for a program that hangs, dies, or meets the simulator's limits."""

import math
import signal
from collections.abc import Callable

from warpbook._report.facts import Explanation, Fault, Record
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
_SHORT_MICROSECONDS = 5000  # a run of nothing but such launches may well be an endless loop


def _who(fault: Fault) -> list[str]:
    return [f"{fault.at} was here"] if "at" in fault.record else []


def _is_advancing(progress: Record) -> bool:
    """Whether blocks were still finishing at about their usual pace."""
    usual = progress["microseconds"] * max(0.05, min(0.5, 3 / max(1, progress["blocks"])))
    return bool(progress["blocks"] > 1 and progress["microseconds_since_block"] < usual)


def _slow(fault: Fault, progress: Record) -> Explanation:
    seconds, launches = progress["microseconds"] / 1e6, progress["launches"]
    details, needed = [], seconds
    if (done := progress["blocks_in_launch"]) and (blocks := fault.record.get("blocks_of_launch")):
        left = progress["microseconds_in_launch"] / 1e6 * (blocks - done) / done
        needed += left
        details.append(
            f"{done:,} of {counted(blocks, 'block')} had finished, in launch number {launches:,}; "
            f"at that pace the launch needs about {math.ceil(left):,} s more"
        )
    if launches > 1:
        details.append(f"so far a launch has taken about {needed / launches:.2g} s on average")
    cure = (
        f"The simulator is far slower than a GPU. Try a smaller size, or give `warpbook run` more "
        f"time: --timeout {math.ceil(2 * needed)}, or --timeout 0 for no limit. The PTX "
        "engine is faster than the other, and most so with --races sampled."
    )
    title = "time ran out while the program was making steady progress"
    return Explanation("warning", title, details, cure)


def _endless_launches(progress: Record) -> Explanation:
    seconds = progress["microseconds"] / 1e6
    details = [f"{progress['launches']:,} short launches had finished, in {seconds:.1f} s"]
    cure = f"Should the loop that launches them have ended by now? {_MORE_TIME}"
    return Explanation("timeout", "launches were still coming when time was up", details, cure)


def _timeout(fault: Fault) -> Explanation:
    progress = fault.record.get("progress")
    if progress and _is_advancing(progress):
        is_short = progress["microseconds"] < _SHORT_MICROSECONDS * progress["launches"]
        return _endless_launches(progress) if is_short else _slow(fault, progress)
    cure = f"Look for a loop that never ends. {_MORE_TIME}"
    # The PTX engine may be in a launch, and yet have no one thread to name.
    blocks = fault.record.get("blocks_of_launch")
    details = _who(fault) if fault.at.is_thread or not blocks else []
    if progress and blocks:
        done = f"{progress['blocks_in_launch']:,} of {counted(blocks, 'block')}"
        details.append(f"{done} had finished, in launch number {progress['launches']:,}")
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
    cure = "Try --engine ptx if you have not. docs/ptx-engine.md lists what that runs."
    return Explanation("unsupported", title, [], cure)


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
