"""`make lint`, and with --fix `make format`: ruff, mypy, clang-format and clang-tidy."""

import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook._paths import COMMON, ROOT, SIM_HEADERS, SIM_RUNTIME
from warpbook._toolchain import STANDARD

_CODE_FOLDERS = ("bench", "chapter08", "common", "tests", "warpbook")
_CUDA = (".cu", ".cuh")

# Clang parses CUDA against the simulator's headers, so that linting needs no CUDA Toolkit.
_AS_CUDA = [
    *("-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent"),
    *("-include", str(Path(__file__).with_name("lint_prelude.h"))),
]


def tool(name: str) -> str:
    beside_python = Path(sysconfig.get_path("scripts")) / name
    return str(beside_python) if beside_python.exists() else name


def cpp_files() -> list[Path]:
    files = (file for folder in _CODE_FOLDERS for file in (ROOT / folder).rglob("*"))
    return sorted(file for file in files if file.suffix in (*_CUDA, ".cpp", ".h"))


def tidy(file: Path) -> str:
    """The complaints about a source file and the project's headers that it includes."""
    flags = [
        STANDARD,
        f"-I{SIM_HEADERS}",
        f"-I{COMMON}",
        *(_AS_CUDA if file.suffix == ".cu" else []),
    ]
    command = [tool("clang-tidy"), "--quiet", str(file), "--", *flags]
    if file.parent != SIM_RUNTIME:  # those files already cover the stand-in headers
        command[command.index(f"-I{SIM_HEADERS}")] = f"-isystem{SIM_HEADERS}"
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return (done.stdout or done.stderr) if done.returncode else ""


def passes(*command: str | Path) -> bool:
    print(f"== {Path(command[0]).name} {command[1]}", flush=True)
    return subprocess.call(command, cwd=ROOT) == 0


def tidy_passes(files: list[Path]) -> bool:
    print("== clang-tidy", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = "".join(pool.map(tidy, (f for f in files if f.suffix in (".cu", ".cpp"))))
    print(complaints, end="")
    return not complaints


def main() -> int:
    files = cpp_files()
    if "--fix" in sys.argv:
        results = [
            passes(tool("ruff"), "format", "--quiet"),
            passes(tool("ruff"), "check", "--fix", "--quiet"),
            passes(tool("clang-format"), "-i", *files),
        ]
    else:
        results = [
            passes(tool("ruff"), "format", "--check", "--quiet"),
            passes(tool("ruff"), "check", "--quiet"),
            passes(tool("mypy"), "--no-error-summary"),
            passes(tool("clang-format"), "--dry-run", "--Werror", *files),
            tidy_passes(files),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
