"""Runs one child process, within limits."""

import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# The simulator answers this signal by reporting where the program was.
_TIME_IS_UP = signal.SIGXCPU
_GRACE_SECONDS = 2.0


@dataclass(frozen=True)
class Limits:
    seconds: float | None = None
    # With a limit the output is captured; without one the program shares the tool's terminal.
    output_bytes: int | None = None
    echoes: bool = False  # passes captured output on, and past the limit only stops keeping it


@dataclass
class Exit:
    code: int = 0  # negative for a signal
    timed_out: bool = False
    too_much_output: bool = False
    stopped_for: str = ""  # another limit that it broke, in words
    stdout: str = ""
    stderr: str = ""


def _capture(
    child: "subprocess.Popen[bytes]", deadline: float | None, most: int, *, echoes: bool
) -> Exit:
    """Reads until both pipes close, time is up, or there is too much."""
    assert child.stdout is not None and child.stderr is not None
    stdout, stderr = bytearray(), bytearray()
    with selectors.DefaultSelector() as pipes:
        pipes.register(child.stdout, selectors.EVENT_READ, stdout)
        pipes.register(child.stderr, selectors.EVENT_READ, stderr)
        while pipes.get_map() and len(stdout) + len(stderr) <= most and _left(deadline) != 0:
            for pipe, _ in pipes.select(_left(deadline)):
                if not (data := os.read(pipe.fd, 1 << 16)):
                    pipes.unregister(pipe.fileobj)
                elif echoes:
                    stream = sys.stdout if pipe.data is stdout else sys.stderr
                    stream.buffer.write(data)
                    stream.flush()
                    pipe.data.extend(data[: most - len(stdout) - len(stderr)])
                else:
                    pipe.data.extend(data)
    return Exit(
        too_much_output=len(stdout) + len(stderr) > most,
        stdout=stdout.decode(errors="replace"),
        stderr=stderr.decode(errors="replace"),
    )


def _left(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - time.monotonic())


def _ends_within(child: "subprocess.Popen[bytes]", seconds: float | None) -> bool:
    try:
        child.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def run_process(
    command: Sequence[str], limits: Limits, environment: Mapping[str, str], cwd: Path | None = None
) -> Exit:
    deadline = None if limits.seconds is None else time.monotonic() + limits.seconds
    pipe = None if limits.output_bytes is None else subprocess.PIPE
    with subprocess.Popen(
        command,
        stdin=None if pipe is None or limits.echoes else subprocess.DEVNULL,
        stdout=pipe,
        stderr=pipe,
        env={**os.environ, **environment},
        cwd=cwd,
    ) as child:
        try:
            ended = Exit()
            if limits.output_bytes is not None:
                ended = _capture(child, deadline, limits.output_bytes, echoes=limits.echoes)
            if not ended.too_much_output and not _ends_within(child, _left(deadline)):
                ended.timed_out = True
                child.send_signal(_TIME_IS_UP)
                _ends_within(child, _GRACE_SECONDS)
        finally:
            child.kill()
    ended.code = child.returncode
    return ended
