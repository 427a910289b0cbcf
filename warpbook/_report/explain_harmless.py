"""Words for a race or an unwritten read that cannot have changed this run's result."""

from dataclasses import replace

from warpbook._report.facts import Explanation, Fault
from warpbook._report.source_shapes import is_only_a_peek, may_steer


def writes_same_value(fault: Fault) -> bool:
    return fault["cause"] == "race" and bool(fault.tally.get("harmless"))


def _is_peek(fault: Fault) -> bool:
    if fault["cause"] != "race" or "read_site" not in fault.record:
        return False
    sides = {fault["access"]["kind"]: fault.at, fault["other"]["kind"]: fault.other}
    return sides.keys() == {"read", "atomic"} and any(
        is_only_a_peek(sides["read"].location, fault.locator.locate(peek["stack"]))
        for peek in fault.locator.records("peek")
        if peek["read_site"] == fault["read_site"]
    )


def _garbage_is_dropped(fault: Fault) -> bool:
    if fault["cause"] != "never-written" or not fault.tally.get("harmless"):
        return False
    reads = [(fault.at.location, fault["buffer"]["name"])] + [
        (fault.locator.locate(read["stack"]), read["name"])
        for read in fault.locator.records("garbage-read")
        if read["id"] == fault["id"]
    ]
    return not any(may_steer(*read) for read in reads)


def excuse(fault: Fault, error: Explanation) -> Explanation | None:
    """The warning to give in place of `error`, if that is enough."""
    if writes_same_value(fault):
        title = f"several threads write the same value to {fault.buffer.name}"
        cure = (
            "That did no harm, but it would if the values differed. If each element is meant to "
            "have one thread, check the index. If not, let one thread write, or use atomicExch."
        )
    elif _is_peek(fault):
        reader = fault.at if fault["access"]["kind"] == "read" else fault.other
        error = replace(error, location=reader.location)
        title = f"a plain read of {fault.buffer.name} peeks while other threads update it"
        cure = (
            "The read may give an old value. That does no harm as long as it only spares the "
            "atomic, and the atomic decides. If you mean it, read through a volatile pointer."
        )
    elif _garbage_is_dropped(fault):
        title = f"{error.title}, though no result came of it"
        cure = f"That did no harm in this run. {error.cure}"
    else:
        return None
    return replace(error, kind="warning", title=title, cure=cure)
