"""Prints common/lab/random/polynomials.cuh.

    python3 tools/with_extra.py test tools.fit_polynomials

The coefficients decide the values that a seed gives, so this is a record of where they came from,
and no way to change them.
"""

import struct
import textwrap
from collections.abc import Callable

import mpmath as mp

_Function = Callable[[mp.mpf], mp.mpf]

_HEAD = """\
// Printed by tools/fit_polynomials.py. Each is a Chebyshev fit, with enough terms for its error to
// be about that of rounding. The first coefficient is the constant one.
#pragma once

#include "../support/portable.cuh"

namespace lab::detail {

template <class T, class... Rest>
LAB_HOST_DEVICE T horner(T x, T constant, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return constant;
    } else {
        return std::fma(horner(x, rest...), x, constant);
    }
}

// clang-format off"""


def _function(kind: str, name: str, coefficients: list[mp.mpf]) -> str:
    def literal(value: mp.mpf) -> str:
        if kind == "double":
            return repr(float(value))
        return f"{struct.unpack('f', struct.pack('f', float(value)))[0]:.8e}f"

    call = f"return horner(x, {', '.join(map(literal, coefficients))});"
    body = textwrap.fill(call, 100, initial_indent=" " * 4, subsequent_indent=" " * 18)
    return f"LAB_HOST_DEVICE inline {kind} {name}({kind} x) {{\n{body}\n}}"


def _fit(name: str, meaning: str, f: _Function, span: list[float], terms: tuple[int, int]) -> str:
    functions = (
        _function(kind, name, mp.chebyfit(f, span, count, asc=True))
        for kind, count in zip(("float", "double"), terms, strict=True)
    )
    return "\n".join([f"\n// {meaning}, on [{span[0]}, {span[1]}].", *functions])


def header() -> str:
    with mp.workdps(60):
        fits = [
            _fit(
                "log_polynomial",
                "log(1 + x) / x",
                lambda x: mp.hyp2f1(1, 1, 2, -x),
                [-0.293, 0.415],
                (9, 21),
            ),
            _fit(
                "exp_polynomial",
                "(exp(x) - 1) / x",
                lambda x: mp.hyp1f1(1, 2, x),
                [-0.347, 0.347],
                (6, 12),
            ),
            _fit(
                "sin_polynomial",
                "sin(pi t) / t for x = t^2",
                lambda x: mp.pi * mp.sincpi(mp.sqrt(x)),
                [0, 0.25],
                (5, 9),
            ),
            _fit(
                "cos_polynomial",
                "cos(pi t) for x = t^2",
                lambda x: mp.cospi(mp.sqrt(x)),
                [0, 0.25],
                (5, 9),
            ),
        ]
    return "\n".join([_HEAD, *fits, "// clang-format on\n\n}  // namespace lab::detail\n"])


if __name__ == "__main__":
    print(header(), end="")
