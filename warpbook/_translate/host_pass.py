"""Whether nvcc's pass for the host could refuse a file that its pass for the device accepts.

Both passes read the whole file as C++. The host's alone refuses host code that uses what only a
device has, and it takes most of nvcc's time. In doubt, it matters.
"""

import re
from collections.abc import Callable
from pathlib import Path

from warpbook._translate.architecture import tests_architecture
from warpbook._translate.declarations import find_functions
from warpbook._translate.source import Source

_ONLY_ON_A_DEVICE = re.compile(
    r"__(?!builtin_|assert_fail$|null$|restrict$)\w*[^_]|__(device|shared|constant|managed)__|"
    r"atomic\w+|threadIdx|blockIdx|blockDim|gridDim|warpSize|clock64|wmma|nvcuda|cooperative_groups|"
    r"r?norm(\dd)?f?|rhypotf?|fdividef?|cyl_bessel\w+|h2?(ceil|floor|rint|trunc|r?sqrt|rcp|exp|log"
    r"|sin|cos|tanh)\w*|asm"
)
_CALLED_UNNAMED = ("operator", "begin", "end")


def host_pass_matters(text: str, may_read: Callable[[Path], bool]) -> bool:
    source = Source(text)
    on_device = [function for function in find_functions(source) if function.is_device_only]
    names = {function.name for function in on_device if "__global__" not in function.head}
    if any(name.startswith(_CALLED_UNNAMED) for name in names):
        return True
    device_tokens = set[int]()
    for function in on_device:
        start = function.parameters.start - 1
        while source[start - 1] not in ("", ";", "{", "}"):
            start -= 1
        device_tokens.update(range(start, function.body.stop or function.parameters.stop))
    # Beside __host__, the word marks no lambda or variable that only a device has.
    shared = (i for i in source.find("__device__") if "__host__" in source.words([i - 1, i + 1]))
    device_tokens.update(index for index in shared if source[index - 2] != "]")
    words = {source[index] for index in range(len(source)) if index not in device_tokens}
    return (
        not names.isdisjoint(words)
        or any(map(_ONLY_ON_A_DEVICE.fullmatch, words))
        or tests_architecture(text, may_read)
    )
