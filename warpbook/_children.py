"""The tool's child processes. None outlives it, even if it is killed outright."""

import os
import select
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

Child: TypeAlias = "subprocess.Popen[bytes]"

# A shell that is sent each new list of children. When its input closes, the tool has ended.
_GUARDIAN = 'while read -r latest; do live=$latest; done; [ -z "$live" ] || kill -s KILL -- $live'


class _Children:
    def __init__(self) -> None:
        self.live: set[int] = set()  # as `kill` takes them: negative for a whole process group
        self.lock = threading.RLock()
        self.stopped = False
        self.to_guardian: int | None = None

    def tell_guardian(self) -> None:
        if self.to_guardian is None:
            from_tool, self.to_guardian = os.pipe()
            files = [
                (os.POSIX_SPAWN_DUP2, from_tool, 0),
                *((os.POSIX_SPAWN_CLOSE, x) for x in (1, 2)),
            ]
            os.posix_spawn("/bin/sh", ["sh", "-c", _GUARDIAN], {}, file_actions=files, setpgroup=0)
            os.close(from_tool)
        with suppress(BrokenPipeError):
            os.write(self.to_guardian, f"{' '.join(map(str, self.live))}\n".encode())


_children = _Children()


def _start_afresh() -> None:
    """A forked worker has children of its own, and so a guardian of its own."""
    global _children
    if _children.to_guardian is not None:
        os.close(_children.to_guardian)
    _children = _Children()


os.register_at_fork(after_in_child=_start_afresh)


def _kill(target: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(target, signal.SIGKILL)


@contextmanager
def guarded(child: Child, *, leads_group: bool) -> Iterator[Child]:
    """Kills it at the end, with all that it started if it leads a process group."""
    target = -child.pid if leads_group else child.pid
    with child:
        try:
            with _children.lock:
                _children.live.add(target)
                _children.tell_guardian()
                if _children.stopped:
                    _kill(target)
            yield child
        finally:
            if leads_group or child.returncode is None:
                _kill(target)
            with _children.lock:
                _children.live.discard(target)
                _children.tell_guardian()


def stop_children() -> None:
    """Kills them all, and any that other threads start later, until `allow_children`."""
    with _children.lock:
        _children.stopped = True
        for target in _children.live:
            _kill(target)


def allow_children() -> None:
    _children.stopped = False


def ends_within(child: Child, seconds: float) -> bool:
    try:
        handle = os.pidfd_open(child.pid)
    except (OSError, AttributeError):  # an older kernel, or it has been waited for already
        with suppress(subprocess.TimeoutExpired):
            child.wait(seconds)
        return child.returncode is not None
    try:
        waiting = select.poll()
        waiting.register(handle)
        return bool(waiting.poll(1000 * seconds))
    finally:
        os.close(handle)


def sees_descendants() -> bool:
    return Path(f"/proc/self/task/{os.getpid()}/children").exists()


def memory_bytes(pid: int | str) -> int:
    """With its page tables and its descendants'."""
    total = 0
    with suppress(OSError):  # it has just ended
        lines = Path(f"/proc/{pid}/status").read_bytes().splitlines()
        total += sum(int(x.split()[1]) << 10 for x in lines if x.startswith((b"VmRSS", b"VmPTE")))
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(map(memory_bytes, (task / "children").read_text().split()))
    return total
