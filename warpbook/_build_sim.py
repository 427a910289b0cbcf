"""Builds a program for the simulator: preprocess, translate, compile with hooks, link."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from warpbook import _toolchain as toolchain
from warpbook import _translate
from warpbook._cache import cached, digest_folder
from warpbook._errors import CompileError
from warpbook._files import encode
from warpbook._paths import COMMON, SIM_RUNTIME
from warpbook._program import Program
from warpbook._terminal import tell
from warpbook._toolchain import host_compiler, run_compiler
from warpbook._translate.scope import explain_compile_error


@cache
def sim_runtime() -> Path:
    compiler = host_compiler()

    def build(library: Path) -> None:
        tell("warpbook: building the simulator (once; about ten seconds)")
        command = [*compiler.command, *toolchain.SIM_RUNTIME_FLAGS, *toolchain.SIM_INCLUDE_FLAGS]
        builtins = SIM_RUNTIME / "builtins.cpp"
        # As one unit it builds twice as fast, and the hot path inlines across files.
        files = sorted(set(SIM_RUNTIME.glob("*.cpp")) - {builtins})
        unit = "".join(f"#include <{file.name}>\n" for file in files)
        with tempfile.NamedTemporaryFile(suffix=".o") as debuggable:
            run_compiler([*command, "-g", "-c", str(builtins), "-o", debuggable.name])
            command += [*toolchain.SIM_RUNTIME_LINK_FLAGS, "-idirafter", str(SIM_RUNTIME)]
            run_compiler(
                [*command, debuggable.name, "-xc++", "-", "-o", str(library)], encode(unit)
            )

    flags = toolchain.SIM_RUNTIME_FLAGS + toolchain.SIM_RUNTIME_LINK_FLAGS
    inputs = [str(compiler), *flags, digest_folder(COMMON / "sim")]
    return cached("simulator.so", inputs, build)


def preprocess(source: Path, program: Program) -> str:
    command = [*host_compiler().command, "-E", *program.preprocessor_flags]
    if source.suffix == ".c":
        return run_compiler([*command, "-xc", str(source)])[0]

    command += [toolchain.STANDARD, *toolchain.SIM_INCLUDE_FLAGS, "-xc++", str(source)]
    if source.suffix != ".cu":
        return run_compiler(command)[0]
    command += toolchain.SIM_CUDA_FLAGS
    host_text, _ = run_compiler(command)
    if not _translate.tests_architecture(host_text):
        return host_text
    device_text, _ = run_compiler([*command, *toolchain.SIM_DEVICE_PASS_FLAGS])
    return _translate.merge_passes(host_text, device_text)


def _compile(source: Path, text: str, *, profile: bool, linked_variables: bool) -> Path:
    compiler = host_compiler()
    is_c = source.suffix == ".c"
    flags = compiler.instrument_flags(profile=profile)
    flags += ["-xcpp-output"] if is_c else [toolchain.STANDARD, "-xc++-cpp-output"]

    def build(object_file: Path) -> None:
        plain = text if is_c else _translate.translate(text, linked_variables=linked_variables)
        command = [*compiler.command, *flags, "-c", "-", "-o", str(object_file)]
        _, warnings = run_compiler(command, encode(plain))
        if warnings:
            tell(warnings)

    translator = digest_folder(Path(_translate.__file__).parent)
    # The debug information records the working directory.
    inputs = [str(compiler), *flags, translator, str(linked_variables), str(Path.cwd()), text]
    return cached(f"{source.stem}.o", inputs, build)


def _compile_all(program: Program, *, profile: bool) -> list[Path]:
    with ThreadPoolExecutor(max_workers=4) as pool:
        texts = list(pool.map(lambda source: preprocess(source, program), program.sources))
        linked = any(map(_translate.declares_extern_variable, texts))
        jobs = [
            pool.submit(_compile, source, text, profile=profile, linked_variables=linked)
            for source, text in zip(program.sources, texts, strict=True)
        ]
        return [job.result() for job in jobs]


def build_for_sim(program: Program, *, profile: bool = False) -> Path:
    compiler = host_compiler()
    try:
        objects = _compile_all(program, profile=profile)
    except CompileError as error:
        raise CompileError(explain_compile_error(str(error))) from None
    command = [*compiler.command, *toolchain.SIM_LINK_FLAGS, *map(str, objects), str(sim_runtime())]

    def link(executable: Path) -> None:
        run_compiler([*command, "-o", str(executable)])

    return cached(program.name, command, link)
