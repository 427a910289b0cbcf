"""Builds a program for the PTX engine: nvcc compiles it, and it is linked with our runtime."""

import re
import shlex
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from warpbook._build import toolchain
from warpbook._build.bounds import BUILD_CLOCK
from warpbook._build.cache import cached, digest, digest_folder
from warpbook._build.gpu import files_read, linking_if_needed, naming
from warpbook._build.program import Program
from warpbook._build.sim import Onlooker
from warpbook._build.toolchain import FREELY, Tools, host_compiler, run_compiler
from warpbook._build.toolkit import refuse_shell_characters, required_nvcc
from warpbook._cores import on_all_cores
from warpbook._files import encode
from warpbook._paths import PTX_HEADERS, SIM, SIM_RUNTIME, build_dir
from warpbook._terminal import tell

# Each is compiled as one unit. They take about equally long.
_PARTS = (
    ("ptx/instructions/[a-i]*.cpp",),
    ("ptx/instructions/[j-z]*.cpp", "ptx/syntax/*.cpp"),
    ("ptx/timing/*.cpp", "events/*.cpp"),
    ("ptx/run/*.cpp", "ptx/decode/*.cpp", "events.cpp", "checks/*.cpp", "observers/*.cpp"),
    ("ptx/api/*.cpp", "ptx/libraries/*.cpp", "api/*.cpp", "machine/*.cpp", "report/*.cpp"),
)
_NVIDIAS = re.compile(r"(?:cu(?:da|blas|rand|fft|sparse|solver|dnn)?|nv(?:rtc|ml|Jit))[A-Z]\w*|npp\w+")
_REGISTERS_LINKED = "__cudaRegisterLinkedBinary"


def ptx_runtime_flags() -> list[str]:
    headers = [f"-I{required_nvcc().headers}", "-idirafter", str(SIM_RUNTIME)]
    return [*toolchain.PTX_RUNTIME_FLAGS, *headers]


@cache
def _runtime_inputs() -> list[str]:
    # It is built for this very processor, and a build folder may be shared by several.
    processor, _ = run_compiler([*host_compiler().command, "-march=native", "-dM", "-E", "-xc", "-"])
    tools = [str(host_compiler()), required_nvcc().version]
    tools += [flag.replace(str(SIM), "") for flag in ptx_runtime_flags()]  # copies share one build
    return [*tools, str(build_dir()), digest_folder(SIM), *sorted(processor.splitlines())]


@cache
def ptx_runtime() -> Path:
    command = [*host_compiler().command, *ptx_runtime_flags()]

    def build(library: Path) -> None:
        tell("warpbook: building the PTX engine (once; about a minute)")
        with tempfile.TemporaryDirectory(prefix="warpbook-") as scratch:

            def compile_part(patterns: Sequence[str]) -> str:
                files = sorted(file for pattern in patterns for file in SIM_RUNTIME.glob(pattern))
                unit = "".join(f"#include <{file.relative_to(SIM_RUNTIME)}>\n" for file in files)
                object_file = f"{scratch}/{files[0].stem}.o"
                run_compiler([*command, "-c", "-xc++", "-", "-o", object_file], encode(unit))
                return object_file

            with on_all_cores(compile_part, _PARTS) as objects:
                link = [*command, *toolchain.SIM_RUNTIME_LINK_FLAGS, *objects]
            run_compiler([*link, "-o", str(library)])

    with BUILD_CLOCK.stopped():
        return cached("ptx-engine.so", _runtime_inputs(), build)


def _symbols(arguments: Sequence[str | Path], tools: Tools) -> set[str]:
    listing, _ = tools.run(["nm", "--portability", *map(str, arguments)])
    return {line.partition(" ")[0] for line in listing.splitlines()}


def _missing_functions(objects: Sequence[Path], tools: Tools) -> str:
    """C++ for what the program names and the runtime lacks. A call of one is named when it is made."""
    defined = _symbols(["--defined-only", *objects], tools)
    defined |= _symbols(["--defined-only", "--dynamic", ptx_runtime()], tools)
    text = "void warpbook_lacks(const char*);\nvoid warpbook_register_linked(void*, void*);\n"
    for name in sorted(_symbols(["--undefined-only", *objects], tools) - defined):
        if name.startswith(_REGISTERS_LINKED):
            text += f"void {name}(void* a, void* b) {{ warpbook_register_linked(a, b); }}\n"
        elif _NVIDIAS.fullmatch(name):
            spelt = re.sub(r"_v[2-9]$", "", name)
            text += f'void {name}() {{ warpbook_lacks("{spelt}"); }}\n'
    return f'extern "C" {{\n{text}}}\n'


class PtxBuild:
    def __init__(self, program: Program, tools: Tools = FREELY) -> None:
        nvcc = required_nvcc()
        refuse_shell_characters([*program.sources, *program.include_dirs, PTX_HEADERS])
        self._program, self._tools = program, tools
        self._command = [*nvcc.plain_command, *toolchain.NVCC_PTX_FLAGS]
        self._command += [f"-Xcompiler={shlex.quote(x)}" for x in host_compiler().flags_beside_ptx]
        self._command += [flag.replace(",", r"\,") for flag in program.preprocessor_flags]

    @cache  # noqa: B019 (a build is short-lived)
    def files_read(self, source: Path) -> list[Path]:
        return files_read(self._command, source, self._tools)

    def write(self, executable: Path) -> str:
        """With no use of the cache, which an answer that is being graded must not reach.

        Gives nvcc's warnings.
        """
        sources, tools = self._program.sources, self._tools
        with tempfile.TemporaryDirectory(prefix="warpbook-", dir=tools.scratch) as scratch:
            objects = [Path(scratch, f"{number}.o") for number in range(len(sources))]

            def compile_all(flags: list[str]) -> str:
                def compile_one(number: int) -> str:
                    words = [*flags, "-c", *naming(sources[number]), "-o", str(objects[number])]
                    # nvcc names its temporary files by its process id, the same in every sandbox.
                    own_folder = tempfile.mkdtemp(dir=scratch)
                    return tools.run(["env", f"TMPDIR={own_folder}", *self._command, *words])[1]

                with on_all_cores(compile_one, range(len(sources))) as warnings:
                    return "\n".join(filter(None, warnings))

            warnings = linking_if_needed(compile_all)
            link = [*host_compiler().command, *toolchain.PTX_LINK_FLAGS, *map(str, objects)]
            link += [str(ptx_runtime()), "-ldl", "-xc++", "-", "-o", str(executable)]
            tools.run(link, encode(_missing_functions(objects, tools)))
        return warnings

    def show_to(self, onlooker: Onlooker) -> "PtxBuild":
        for source in self._program.sources:
            onlooker.handed_to_nvcc(source, self.files_read(source))
        return self

    def cached(self) -> Path:
        def build(executable: Path) -> None:
            if warnings := self.write(executable):
                tell(warnings)

        sources = self._program.sources
        contents = digest(file.read_bytes() for x in sources for file in (x, *self.files_read(x)))
        # The debug information records the working directory.
        inputs = [str(Path.cwd()), *self._command, *map(str, sources), contents]
        return cached(self._program.name, [*_runtime_inputs(), *inputs], build)
