"""Keeps a process, and all that it starts, within limits of time, memory and output."""

import resource
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from warpbook._children import Child, ends_within, guarded, memory_bytes
from warpbook._course.syscalls import prctl

_PR_SET_PDEATHSIG = 1
_POLL_SECONDS = 0.02
_WALL_FACTOR = 4  # a busy machine must not fail a right answer, but one that sleeps must end


@dataclass(frozen=True)
class Allowance:
    cpu_seconds: int
    memory_mib: int
    file_mib: int  # for each file, its output included

    @property
    def wall_seconds(self) -> float:
        return _WALL_FACTOR * self.cpu_seconds

    def impose(self) -> None:
        """On this process. Past the first limit on time, the simulator says where it was."""
        for limit, soft, hard in (
            (resource.RLIMIT_CPU, self.cpu_seconds, self.cpu_seconds + 1),
            (resource.RLIMIT_FSIZE, self.file_mib << 20, self.file_mib << 20),
            (resource.RLIMIT_NOFILE, 256, 256),
            (resource.RLIMIT_CORE, 0, 0),
        ):
            most = resource.getrlimit(limit)[1]
            most = hard if most == resource.RLIM_INFINITY else most
            resource.setrlimit(limit, (min(soft, most), min(hard, most)))
        # If the machine runs out of memory, it should stop this and not the grader.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def die_with_parent() -> None:
    prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def watch(child: Child, allowance: Allowance, deadline: float) -> str:
    """Waits for the leader of a process group. Gives "time" or "memory" if it had to be stopped."""
    deadline = min(deadline, time.monotonic() + allowance.wall_seconds)
    with guarded(child, leads_group=True):
        while not ends_within(child, _POLL_SECONDS):
            if time.monotonic() > deadline:
                return "time"
            if memory_bytes(child.pid) > allowance.memory_mib << 20:
                return "memory"
    return ""
