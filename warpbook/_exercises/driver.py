"""The driver, which fetches a case's arguments and calls the student's function."""

import textwrap
from pathlib import Path

from warpbook._build.cache import digest
from warpbook._exercises.folder import Exercise
from warpbook._exercises.signature import Parameter, Signature
from warpbook._files import encode, read_text, replacing
from warpbook._paths import build_dir

_HEADERS = {"half": "cuda_fp16.h", "bfloat16": "cuda_bf16.h"}  # by a word in the signature
_CASE = "the_case"  # `c` may well be a parameter's name


def _argument(parameter: Parameter) -> str:
    if parameter.is_pointer:
        return parameter.name
    return f'{_CASE}.{"real" if parameter.is_real else "integer"}("{parameter.name}")'


def _call(signature: Signature) -> str:
    # A finding names a buffer after the variable on the line that allocated it.
    lines = [
        f'{x.type}* {x.name} = {_CASE}.buffer<{x.type}>("{x.name}");'
        for x in signature.parameters
        if x.is_pointer
    ]
    launch = f"<<<{_CASE}.grid(), {_CASE}.block()>>>" if signature.is_kernel else ""
    arguments = ", ".join(map(_argument, signature.parameters))
    return "\n".join([*lines, f"::{signature.name}{launch}({arguments});"])


def driver_text(exercise: Exercise) -> str:
    signature = exercise.signature
    if signature is None:
        return read_text(exercise.folder / "driver.cu")
    headers = "".join(f"#include <{x}>\n" for word, x in _HEADERS.items() if word in signature.text)
    case, body = ("c", exercise.driver_body) if exercise.driver_body else (_CASE, _call(signature))
    return (
        f"// Generated from the exercise.ini of {exercise.name}.\n"
        f'{headers}#include "exercise/driver.cuh"\n\n{signature.text}\n\n'
        f"void run_case(exercise::Case& {case}) {{\n{textwrap.indent(body, '    ')}\n}}\n"
    )


def driver_file(exercise: Exercise) -> Path:
    """A real file, since findings point to its lines."""
    if exercise.signature is None:
        return exercise.folder / "driver.cu"
    text = encode(driver_text(exercise))
    path = build_dir() / "drivers" / f"{exercise.name}-{digest([text])[:6]}" / "driver.cu"
    if not path.is_file() or path.read_bytes() != text:
        with replacing(path) as scratch:
            scratch.write_bytes(text)
    return path
