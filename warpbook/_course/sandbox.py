"""Runs a command that a student's file may have taken over: under bubblewrap, and within limits."""

import math
import os
import pwd
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from warpbook._course.syscalls import filter_program, install_filter
from warpbook._course.watchdog import Allowance, die_with_parent, watch
from warpbook._files import decode, file_holding
from warpbook._process import Exit

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_FOR_A_PROGRAM = ("LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES")
_FOR_THE_COMPILER = (*_FOR_A_PROGRAM, "PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH")
_FLAGS = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")


class GraderError(Exception):
    """A fault of the grader or its machine, which must never become a student's zero."""


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    allowance: Allowance
    cwd: Path
    reads: Sequence[Path] = ()
    writes: Sequence[Path] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    stdin: bytes = b""
    is_students: bool = False  # their own program, and not a tool that reads their file
    may_create_files: bool = False  # which the sandbox still allows only among `writes`
    uses_gpu: bool = False  # its driver needs threads and many system calls, so there is no filter


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: bool
    installed: tuple[Path, ...]  # to be seen beside the system's folders, as the compiler is
    hidden: tuple[Path, ...]  # never to be seen, even if they lie among those
    user: pwd.struct_passwd | None = None
    deadline: float = math.inf  # on the monotonic clock

    @property
    def _shown(self) -> list[Path]:
        return [path for path in (*map(Path, _SYSTEM), *self.installed) if path.exists()]

    def is_system_file(self, path: Path) -> bool:
        within = path.resolve().is_relative_to
        return any(map(within, self._shown)) and not any(map(within, self.hidden))

    def _mounts(self, job: Job) -> list[str | Path]:
        words: list[str | Path] = []
        for path in self._shown:
            is_link = path.is_symlink() and str(path) in _SYSTEM
            words += ["--symlink", path.readlink(), path] if is_link else ["--ro-bind", path, path]
        masked = [path for path in self.hidden if any(map(path.is_relative_to, self._shown))]
        for path in sorted(filter(Path.exists, masked), reverse=True):
            words += ["--tmpfs", path] if path.is_dir() else ["--ro-bind", os.devnull, path]
        for option, paths in (("--ro-bind", job.reads), ("--bind", job.writes)):
            words += [word for path in paths for word in (option, path, path)]
        devices = [Path(os.devnull)]
        if job.uses_gpu:
            words += ["--proc", "/proc", "--ro-bind", "/sys", "/sys"]
            devices += [*map(Path, ("/dev/zero", "/dev/urandom")), *Path("/dev").glob("nvidia*")]
            devices += Path("/dev").glob("dxg")  # the GPU, under WSL
        words += [word for path in devices for word in ("--dev-bind", path, path)]
        return [*words, "--remount-ro", "/"]

    def _prepare(self, job: Job, syscalls: bytes) -> None:
        """Runs in the child, before the command."""
        resource.setrlimit(resource.RLIMIT_DATA, (resource.getrlimit(resource.RLIMIT_DATA)[1],) * 2)
        job.allowance.impose()
        die_with_parent()
        if syscalls and not self.bubblewrap:
            install_filter(syscalls)

    def run(self, job: Job) -> Exit:
        is_filtered = job.is_students and not job.uses_gpu
        syscalls = filter_program(may_create_files=job.may_create_files) if is_filtered else b""
        with ExitStack() as files:
            stdin, rules, stdout, stderr, status = (
                files.enter_context(file_holding(data))
                for data in (job.stdin, syscalls, *[b""] * 3)
            )
            command: list[str | Path] = list(job.command)
            if self.bubblewrap:
                options = ["--json-status-fd", str(status.fileno()), "--chdir", str(job.cwd)]
                options += ["--seccomp", str(rules.fileno())] if syscalls else []
                bwrap = shutil.which("bwrap") or "bwrap"  # a student's program is given no PATH
                command = [bwrap, *_FLAGS, *self._mounts(job), *options, "--", *command]
            if self.user is not None:
                self._hand_over(job)

            wanted = _FOR_A_PROGRAM if job.is_students else _FOR_THE_COMPILER
            inherited = {name: os.environ[name] for name in wanted if name in os.environ}
            child = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=job.cwd,
                env={**inherited, "LC_ALL": "C", "TMPDIR": str(job.cwd), **job.environment},
                pass_fds=[status.fileno(), rules.fileno()] if self.bubblewrap else [],
                start_new_session=True,
                preexec_fn=lambda: self._prepare(job, syscalls),
                user=self.user and self.user.pw_uid,
                group=self.user and self.user.pw_gid,
                extra_groups=self.user and [],
            )
            start = time.monotonic()
            stopped_for = watch(child, job.allowance, self.deadline)
            seconds = time.monotonic() - start
            for file in (stdout, stderr, status):
                file.seek(0)
            ended = Exit(
                child.returncode, stdout=decode(stdout.read()), stderr=decode(stderr.read())
            )
            # bubblewrap reports an exit code only if the command did start.
            if self.bubblewrap and not stopped_for and b"exit-code" not in status.read():
                raise GraderError(ended.stderr.strip() or f"bwrap ended with {child.returncode}")
        return self._explained(ended, stopped_for, seconds, job.allowance)

    def _hand_over(self, job: Job) -> None:
        assert self.user is not None
        for path in job.writes:
            for each in (path, *path.rglob("*")):
                with suppress(FileNotFoundError):  # the file of another compiler, which has ended
                    os.chown(each, self.user.pw_uid, self.user.pw_gid, follow_symlinks=False)

    def _explained(
        self, ended: Exit, stopped_for: str, seconds: float, allowance: Allowance
    ) -> Exit:
        if self.bubblewrap and 128 < ended.code < 128 + signal.NSIG:  # its way to report a signal
            ended.code = 128 - ended.code
        if ended.code == -signal.SIGKILL and not stopped_for and seconds < allowance.cpu_seconds:
            raise GraderError("a process was killed, perhaps for lack of memory: try fewer --jobs")
        if stopped_for == "memory":
            ended.stopped_for = f"it took more than {allowance.memory_mib} MiB of memory"
        elif ended.code == -signal.SIGSYS:
            ended.stopped_for = "it tried to start a process or a thread, or to use the network"
        elif ended.code == -signal.SIGXFSZ:
            ended.stopped_for = f"it printed or wrote more than {allowance.file_mib} MiB"
        ended.timed_out = stopped_for == "time" or ended.code == -signal.SIGXCPU
        if ended.code != 0 and shutil.disk_usage(tempfile.gettempdir()).free < 2**24:
            raise GraderError(f"the disk that holds {tempfile.gettempdir()} is full")
        return ended
