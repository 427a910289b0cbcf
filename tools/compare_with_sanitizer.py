"""Prints the table of docs/compute-sanitizer.md. Needs a GPU, and compute-sanitizer.

python3 -m tools.compare_with_sanitizer [PROGRAM ...]
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook._build.gpu import build_for_gpu
from warpbook._build.program import Program
from warpbook._paths import ROOT
from warpbook._process import Limits
from warpbook._run.devices import SIMULATOR, working_gpu
from warpbook._run.execute import Run, execute

TOOLS = ("memcheck", "racecheck", "initcheck", "synccheck")


def complains(tool: str, executable: Path) -> bool:
    # Left on, a rejected API call would count for all four tools, and not for memcheck alone.
    quiet = [] if tool == "memcheck" else ["--report-api-errors=no"]
    command = ["compute-sanitizer", f"--tool={tool}", *quiet, str(executable)]
    # Some of the faults hang a GPU.
    done = subprocess.run(["timeout", "30", *command], capture_output=True, text=True, check=False)
    return re.search(r"SUMMARY: [1-9]", done.stdout) is not None


def row(source: Path) -> str:
    program, hangs = Program((source,)), source.stem.startswith("endless_")
    limits = Limits(seconds=2 if hangs else 60, output_bytes=2**20)
    findings = execute(program, SIMULATOR, Run(limits)).report.findings
    ours = ", ".join(dict.fromkeys(finding.kind for finding in findings))
    if hangs:
        return f"| `{source.stem}` | {ours} | not run: it would hang |"
    executable = build_for_gpu(program, str(working_gpu().gpu_architecture))
    theirs = ", ".join(tool for tool in TOOLS if complains(tool, executable))
    return f"| `{source.stem}` | {ours} | {theirs or '**nothing**'} |"


if __name__ == "__main__":
    print(working_gpu().description)
    print("\n| program | Warpbook | compute-sanitizer |\n|---|---|---|")
    faulty = sorted((ROOT / "tests/sim/corpus/faulty").glob("*.cu"))
    chosen = [source for source in faulty if source.stem in sys.argv[1:]] or faulty
    with ThreadPoolExecutor(max_workers=8) as pool:
        print("\n".join(pool.map(row, chosen)))
