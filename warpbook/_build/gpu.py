"""Builds a program with nvcc."""

import re
from collections.abc import Sequence
from pathlib import Path

from warpbook._build.cache import cached, digest
from warpbook._build.program import Program, as_argument
from warpbook._terminal import tell
from warpbook._build.toolchain import NVIDIA_LIBRARIES, run_compiler
from warpbook._build.toolkit import refuse_shell_characters, required_nvcc


def _files_read(make_rules: str) -> list[Path]:
    words = re.findall(r"(?:\\ |[^\s\\])+", make_rules)
    return [path for word in words if (path := Path(word.replace("\\ ", " "))).is_file()]


def build_for_gpu(program: Program, architecture: str, more_flags: Sequence[str] = ()) -> Path:
    nvcc = required_nvcc()
    refuse_shell_characters([*program.sources, *program.include_dirs])
    command = [*nvcc.command(architecture), *more_flags, *program.preprocessor_flags]
    if any(source.suffix not in (".cu", ".cpp", ".cc", ".cxx", ".c") for source in program.sources):
        command.append("--x=cu")  # nvcc knows its suffixes only in small letters
    sources = [as_argument(source) for source in program.sources]
    files = list(program.sources)
    for source in sources:
        files += _files_read(run_compiler([*command, "-M", source])[0])

    def build(executable: Path) -> None:
        libraries = sorted({NVIDIA_LIBRARIES[f.name] for f in files if f.name in NVIDIA_LIBRARIES})
        libraries += nvcc.link_flags
        _, warnings = run_compiler([*command, *sources, *libraries, "-o", str(executable)])
        if warnings:
            tell(warnings)

    contents = digest(file.read_bytes() for file in files)
    return cached(program.name, [nvcc.version, *command, *sources, contents], build)
