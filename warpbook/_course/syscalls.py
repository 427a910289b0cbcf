"""A seccomp filter for a student's program: the system calls that it may make.

It cannot start a process or a thread, open a socket, or create a file. Unlike the sandbox, this
needs no privilege, so it holds inside a platform's container too.
"""

import ctypes
import errno
import os
import platform
import struct

from warpbook._errors import UserError

# Each call's number on x86-64, and on Arm.
_ALLOWED = {
    "read": (0, 63),
    "write": (1, 64),
    "close": (3, 57),
    "fstat": (5, 80),
    "lseek": (8, 62),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "munmap": (11, 215),
    "brk": (12, 214),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "pread64": (17, 67),
    "readv": (19, 65),
    "writev": (20, 66),
    "sched_yield": (24, 124),
    "mremap": (25, 216),
    "mincore": (27, 232),
    "madvise": (28, 233),
    "setitimer": (38, 103),  # for the simulator, which may look twice for the line of a hang
    "getpid": (39, 172),
    "execve": (59, 221),
    "exit": (60, 93),
    "wait4": (61, 260),  # for bubblewrap, which filters itself too
    "uname": (63, 160),
    "getcwd": (79, 17),
    "gettimeofday": (96, 169),
    "getrusage": (98, 165),
    "sigaltstack": (131, 132),
    "arch_prctl": (158, None),
    "gettid": (186, 178),
    "futex": (202, 98),
    "sched_getaffinity": (204, 123),
    "set_tid_address": (218, 96),
    "clock_gettime": (228, 113),
    "clock_nanosleep": (230, 115),
    "exit_group": (231, 94),
    "tgkill": (234, 131),
    "newfstatat": (262, 79),
    "set_robust_list": (273, 99),
    "prlimit64": (302, 261),
    "getrandom": (318, 278),
    "statx": (332, 291),
    "rseq": (334, 293),
}
# These end the program, so that it can be told why. Any other call just fails.
_FATAL = {
    "socket": (41, 198),
    "clone": (56, 220),
    "fork": (57, None),
    "vfork": (58, None),
    "clone3": (435, 435),
}
_OPENAT = (257, 56)
_CREATES = os.O_CREAT | (os.O_TMPFILE & ~os.O_DIRECTORY)

# The column above, and the kernel's code for the architecture.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Classic BPF, as in linux/filter.h and linux/seccomp.h.
_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _THIRD_ARGUMENT = 0, 4, 32
_ALLOW, _KILL, _REFUSE = 0x7FFF0000, 0x80000000, 0x00050000 | errno.EPERM
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _FILTER_MODE = 22, 38, 2


def _step(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, value)


def filter_program(*, may_create_files: bool = False) -> bytes:
    """A program that writes a file needs that leave, even if the file is there already."""
    if platform.machine() not in _MACHINES:
        raise UserError(f"grading needs x86-64 or 64-bit Arm, and this is {platform.machine()}")
    column, architecture = _MACHINES[platform.machine()]
    steps = [_step(_LOAD, _ARCHITECTURE), _step(_IF_EQUAL, architecture, 1), _step(_RETURN, _KILL)]
    steps.append(_step(_LOAD, _NUMBER))
    for calls, action in ((_ALLOWED, _ALLOW), (_FATAL, _KILL)):
        for numbers in calls.values():
            if (number := numbers[column]) is not None:
                steps += [_step(_IF_EQUAL, number, 0, 1), _step(_RETURN, action)]
    steps += [
        _step(_IF_EQUAL, _OPENAT[column], 0, 3),
        _step(_LOAD, _THIRD_ARGUMENT),
        _step(_IF_ANY_BIT, 0 if may_create_files else _CREATES, 1),
        _step(_RETURN, _ALLOW),
        _step(_RETURN, _REFUSE),
    ]
    return b"".join(steps)


def prctl(option: int, *arguments: int) -> None:
    padded = [ctypes.c_ulong(value) for value in (*arguments, 0, 0, 0)[:4]]
    if ctypes.CDLL(None, use_errno=True).prctl(option, *padded) != 0:
        raise OSError(ctypes.get_errno(), f"prctl {option} failed")


def install_filter(program: bytes) -> None:
    """For this process and whatever it goes on to run."""
    steps = ctypes.create_string_buffer(program)
    header = ctypes.create_string_buffer(
        struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
    )
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
    prctl(_PR_SET_SECCOMP, _FILTER_MODE, ctypes.addressof(header))
