"""The declaration of the function that a student writes."""

import re
from dataclasses import dataclass

_DECLARATION = re.compile(r"(__global__ )?void (\w+) ?\((.*)\) ?;?")
_PARAMETER = re.compile(r"([\w: ]+?)(?: ?(\*) ?| )([A-Za-z_]\w*)")
_QUALIFIER = re.compile(r"\b(const|volatile|__restrict__|__restrict)\b")

# What an Input or an Output of each element type is in C++. Text is given as bytes.
ELEMENT_SPELLINGS = {
    "int8": ("signed char", "char", "int8_t"),
    "uint8": ("unsigned char", "char", "uint8_t", "bool"),
    "int32": ("int", "int32_t"),
    "uint32": ("unsigned", "unsigned int", "uint32_t"),
    "int64": ("long", "long long", "int64_t", "uint64_t", "size_t", "unsigned long long"),
    "float16": ("half", "__half"),
    "float32": ("float",),
    "float64": ("double",),
}
_REALS = ("float", "double")
_WHOLE = re.compile(r"((un)?signed|char|short|int|long|bool|u?int\d+_t|size_t|ptrdiff_t| )+")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # of a pointer's elements, and without const
    is_pointer: bool

    @property
    def plain_type(self) -> str:
        return self.type.removeprefix("std::")

    @property
    def is_real(self) -> bool:
        return self.type in _REALS


@dataclass(frozen=True)
class Signature:
    text: str  # a declaration, with its semicolon
    name: str
    is_kernel: bool
    parameters: tuple[Parameter, ...]  # only where the call is generated


def _parameter(text: str) -> Parameter:
    advice = "For any other, write the call yourself, under the key `driver`"
    match = _PARAMETER.fullmatch(" ".join(_QUALIFIER.sub("", text).split()))
    if match is None:
        raise ValueError(f"`{text.strip()}` is not like `int n` or `float* out`. {advice}")
    parameter = Parameter(match[3], match[1], is_pointer=bool(match[2]))
    if not (parameter.is_pointer or parameter.is_real or _WHOLE.fullmatch(parameter.plain_type)):
        raise ValueError(f"`{text.strip()}` is no pointer, integer, float or double. {advice}")
    return parameter


def parse_signature(text: str, *, generates: bool) -> Signature:
    """`generates` says that the call is to be made from it, so its parameters must be plain."""
    line = " ".join(text.split())
    match = _DECLARATION.fullmatch(line)
    if match is None:
        raise ValueError(f"'{line}' is not like `__global__ void NAME(...)` or `void NAME(...)`")
    parameters = tuple(map(_parameter, match[3].split(","))) if generates else ()
    return Signature(f"{line.rstrip('; ')};", match[2], bool(match[1]), parameters)
