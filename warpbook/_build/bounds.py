"""Keeps a build within limits of time and memory: the compilers, and the translator in the tool."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from warpbook._children import allow_children, memory_bytes, stop_children
from warpbook._errors import Status, UserError
from warpbook._terminal import tell

_POLL_SECONDS = 0.2
_GRACE_SECONDS = 2
_CAUSES = "Look for headers that include each other, or macros or templates that grow without end."


class _Clock:
    """Stands still while the simulator itself is built, which is no program's fault."""

    def __init__(self) -> None:
        self.stopped_at: float | None = None
        self._time_stopped = 0.0

    def now(self) -> float:
        return (self.stopped_at or time.monotonic()) - self._time_stopped

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.stopped_at = start = time.monotonic()
        try:
            yield
        finally:
            self._time_stopped += time.monotonic() - start
            self.stopped_at = None


BUILD_CLOCK = _Clock()


@contextmanager
def bounded_build(seconds: float | None, memory_mib: int, remedy: str = "") -> Iterator[None]:
    start, finished, breaches = BUILD_CLOCK.now(), threading.Event(), list[str]()

    def supervise() -> None:
        while not breaches:
            if finished.wait(_POLL_SECONDS):
                return
            if seconds is not None and BUILD_CLOCK.now() - start > seconds:
                breaches.append(f"building the program took more than {seconds:g} s")
            elif not BUILD_CLOCK.stopped_at and memory_bytes(os.getpid()) > memory_mib << 20:
                breaches.append(f"building the program took more than {memory_mib:,} MiB")
        breaches[0] = f"{breaches[0]}. {_CAUSES} {remedy}".rstrip()
        stop_children()
        if not finished.wait(_GRACE_SECONDS):  # it is the tool itself, in a thread that cannot stop
            tell(f"warpbook: {breaches[0]}")
            os._exit(Status.USAGE)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        finished.set()
        supervisor.join()
        if breaches:
            allow_children()
            raise UserError(breaches[0]) from None
