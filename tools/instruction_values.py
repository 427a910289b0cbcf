"""Runs each form of tests/sim/instructions/forms.txt on edge cases and on random values.

On a machine with a GPU, `python -m tools.instruction_values` records what the tests compare with.
"""

import hashlib
import math
import random
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from warpbook._paths import ROOT

FOLDER = ROOT / "tests" / "sim" / "instructions"
RECORDED = FOLDER / "h100.txt"
EDGES, ROWS = 32, 2048  # every pair of edge cases comes first, and then random values
# An approximation's values are kept for these rows: each edge case, and as many random values.
KEPT_ROWS = [*range(0, EDGES * EDGES, EDGES + 1), *range(ROWS - EDGES, ROWS)]

_TYPE = re.compile(
    r"(?<=\.)(?:pred|[bsu](?:8|16|32|64)(?:x2)?|b?f(?:16|32|64)(?:x2)?|tf32|e.m.x2)\b"
)
_CHOICES = re.compile(r"\{([^{}]*)\}")
_REALS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}  # bits of each field
_ANY_NAN = 2**64 - 1
_RANGES = {"lane": range(32), "offset": range(-15, 17), "byte": range(72), "count": range(72)}


def width_of(kind: str) -> int:
    """Of the register that holds it."""
    if kind.startswith("e"):
        return 16
    bits = re.search(r"\d+", kind)
    return 32 if bits is None or kind.endswith("x2") else max(int(bits[0]), 16)


@dataclass(frozen=True)
class Form:
    text: str
    kinds: tuple[str, ...]  # the result's, and then the sources'
    error: tuple[float, ...]  # relative and absolute; empty if the result is exact

    def as_ptx(self) -> str:
        lines = [".reg .pred p, q; .reg .b32 s, t<4>; .reg .b64 m, w<4>"]
        lines.append("mov.b64 m, %5; mov.b32 s, %6")
        for number, (name, kind) in enumerate(zip("dabce", self.kinds, strict=False)):
            bits = width_of(kind)
            lines.append(f".reg .pred {name}" if kind == "pred" else f".reg .b{bits} {name}")
            if number > 0 and kind == "pred":
                lines.append(f"setp.ne.u64 {name}, %{number}, 0")
            elif number > 0:
                lines.append(f"cvt.u{bits}.u64 {name}, %{number}")
        lines.append(self.text.replace("%", "%%"))
        is_predicate = self.kinds[0] == "pred"
        lines.append(
            "selp.u64 %0, 1, 0, d" if is_predicate else f"cvt.u64.u{width_of(self.kinds[0])} %0, d"
        )
        return "{ " + "; ".join(lines) + "; }"


def _expanded(pattern: str) -> Iterator[str]:
    choices = _CHOICES.search(pattern)
    if choices is None:
        yield pattern.replace("\\,", ",").replace("[[", "{").replace("]]", "}")
        return
    for choice in re.split(r"(?<!\\),", choices[1]):
        yield from _expanded(pattern[: choices.start()] + choice + pattern[choices.end() :])


def _form(signature: str, text: str, error: str) -> Form:
    named = dict(zip("TS", reversed(_TYPE.findall(text.split()[0])), strict=False))
    kinds = tuple(named.get(word, word) for word in signature.split())
    if " " not in text:
        text += " " + ", ".join("dabce"[: len(kinds)])
    space, address = ("shared", "s") if ".shared" in text else ("global", "m")
    text = text.replace("SPACE", space).replace("@", address).replace(".T ", f".{named.get('T')} ")
    return Form(text, kinds, tuple(map(float.fromhex, error.split())))


@cache
def all_forms() -> list[Form]:
    forms = []
    for line in (FOLDER / "forms.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            signature, _, rest = line.partition(" | ")
            pattern, _, error = rest.partition(" ~ ")
            forms += [_form(signature, text, error) for text in _expanded(pattern)]
    return forms


def _real_edges(kind: str) -> list[int]:
    exponent_bits, fraction_bits = _REALS[kind]
    unit, bias = 1 << fraction_bits, (1 << exponent_bits - 1) - 1
    one, infinity = bias * unit, (2 * bias + 1) * unit

    def power(exponent: int) -> int:
        return min(one + exponent * unit, infinity - 2)

    either_sign = [0, 1, unit - 1, unit, one, power(-1), one + unit // 2, power(1) + unit // 4]
    either_sign += [power(31), infinity - 1, infinity]
    others = [one + 1, one - 1, power(-fraction_bits - 1), power(15), power(16) - 1, power(32)]
    others += [power(63), power(64), infinity + unit // 2 + 5, infinity + 1]
    sign = 1 << exponent_bits + fraction_bits
    return [*either_sign, *(sign | bits for bits in either_sign), *others]


def _whole_edges(bits: int) -> list[int]:
    top = 1 << bits - 1
    small = [0, 1, 2, 3, 7, 127, 128, 255, 256, 32767, 32768, 0x800001, 0x1000001, 1 << 32, top - 1]
    return [x % (2 * top) for x in (*small, *(~x for x in small), top // 3, top + 1)]


def _random_real(kind: str, generator: random.Random, row: int) -> int:
    """Most are near 1, where sums round in every way. The first eighth are any bits at all."""
    exponent_bits, fraction_bits = _REALS[kind]
    if row < EDGES * EDGES + ROWS // 16:
        return generator.getrandbits(1 + exponent_bits + fraction_bits)
    exponent = (1 << exponent_bits - 1) - 4 + generator.getrandbits(3)
    fraction = generator.getrandbits(fraction_bits)
    if row % 4 == 0:  # a tie, once it is narrowed
        fraction &= -1 << generator.getrandbits(8) % fraction_bits
    return (generator.getrandbits(1) << exponent_bits | exponent) << fraction_bits | fraction


@cache
def column(kind: str, operand: int) -> list[int]:
    generator = random.Random(f"{kind} {operand}")
    if kind.endswith("16x2"):
        halves = (
            column(kind[:-2], operand),
            reversed(column(kind[:-2], operand + 4)[: EDGES * EDGES]),
        )
        high = [*halves[1], *column(kind[:-2], operand + 4)[EDGES * EDGES :]]
        return [low | upper << 16 for low, upper in zip(halves[0], high, strict=True)]
    if kind == "angle":
        angles = ((2 * generator.random() - 1) * math.pi for _ in range(ROWS))
        return [int.from_bytes(struct.pack("<f", angle), "little") for angle in angles]
    if kind == "pred":  # in some warps all lanes agree
        return [[0, 1, generator.getrandbits(1)][min(row // 32 % 8, 2)] for row in range(ROWS)]
    if kind in _RANGES:
        choices = [*_RANGES[kind], *([255, 256, 1 << 31, -1] if kind == "count" else [])]
        return [choices[generator.getrandbits(16) % len(choices)] % 2**32 for _ in range(ROWS)]

    bits = width_of(kind)
    edges = _real_edges(kind) if kind in _REALS else _whole_edges(bits)
    step, other_step = [(1, 0), (0, 1), (7, 13), (11, 5)][operand % 4]
    values = [
        edges[(step * i + other_step * j) % EDGES] for j in range(EDGES) for i in range(EDGES)
    ]
    for row in range(len(values), ROWS):
        whole = generator.getrandbits(bits) >> (generator.getrandbits(8) % bits if row % 2 else 0)
        values.append(_random_real(kind, generator, row) if kind in _REALS else whole)
    return values


def results_of_all(*options: str) -> dict[Form, tuple[int, ...]]:
    """`options` are for `warpbook run`."""
    forms = all_forms()
    columns: dict[tuple[str, int], int] = {}
    sources = [
        columns.setdefault((kind, operand), len(columns))
        for form in forms
        for operand, kind in enumerate((*form.kinds[1:], *["b32"] * 4)[:4])
    ]
    values = [value for key in columns for value in column(*key)]
    counts = (len(forms), len(columns), ROWS, *sources)
    with tempfile.TemporaryDirectory() as name:
        inputs, outputs = Path(name, "inputs"), Path(name, "outputs")
        inputs.write_bytes(struct.pack(f"<{len(counts)}i{len(values)}Q", *counts, *values))
        cases = "".join(f'FORM({i}, "{form.as_ptx()}")\n' for i, form in enumerate(forms))
        Path(name, "cases.inc").write_text(cases)
        command = [sys.executable, "-m", "warpbook", "run", *options, "-I", name, "--timeout=300"]
        command += ["--ignore=crash", str(FOLDER / "driver.cu"), "--", str(inputs), str(outputs)]
        subprocess.run(command, check=True, cwd=ROOT)
        return dict(zip(forms, struct.iter_unpack(f"<{ROWS}Q", outputs.read_bytes()), strict=True))


def as_real(kind: str, bits: int) -> float:
    code, raw = {
        "f16": ("e", bits),
        "bf16": ("f", bits << 16),
        "f32": ("f", bits),
        "f64": ("d", bits),
    }[kind]
    return float(struct.unpack(f"<{code}", raw.to_bytes(struct.calcsize(code), "little"))[0])


def summary(form: Form, results: tuple[int, ...]) -> str:
    """A checksum of all the results, or some of the values themselves if they are approximate."""
    if "f64" in form.kinds and form.kinds[0] in _REALS:
        # Which NaN comes of a double depends on how the assembler orders the operands.
        results = tuple(_ANY_NAN if math.isnan(as_real(form.kinds[0], x)) else x for x in results)
    if form.error:
        return " ".join(f"{results[row]:x}" for row in KEPT_ROWS)
    return hashlib.sha256(struct.pack(f"<{ROWS}Q", *results)).hexdigest()[:12]


def recorded() -> dict[str, str]:
    lines = RECORDED.read_text().splitlines()
    return {text: values for text, _, values in (line.partition(" = ") for line in lines)}


if __name__ == "__main__":
    on_gpu = results_of_all("--device=gpu")
    RECORDED.write_text("".join(f"{x.text} = {summary(x, on_gpu[x])}\n" for x in on_gpu))
