"""Reading and writing 100 MB of floats as CSV, beside pyarrow; then scaling, and the simulator."""

import shutil
import tempfile
from pathlib import Path

from bench.measure import WARPBOOK, build_natively, measure, processor, run_python, verdict
from warpbook._build.toolchain import host_compiler

# Our task and threads, and the least ratio.
TASKS = {
    "read on one thread": ("read", 1, 1.2),
    "read on all": ("read", 0, 1.2),
    "write": ("write", 0, 2),
}


def _beside_pyarrow(program: Path, folder: Path) -> None:
    theirs = run_python("bench.csv_files.with_pyarrow", str(folder), extra="file-bench")
    megabytes = (folder / "table.csv").stat().st_size / 1e6
    print(f"{f'MB/s, for {megabytes:.0f} MB':20}{'ours':>7}{'pyarrow':>9}{'ratio':>7}")
    for name, (task, threads, least) in TASKS.items():
        path = folder / ("table.csv" if task == "read" else "ours.csv")
        seconds = float(measure([program, task, str(threads), path, folder / "table.npy"]).output)
        ours, peer = megabytes / seconds, megabytes / theirs[name] * 1e3
        met = verdict(ours >= least * peer, str(least))
        print(f"{name:20}{ours:7,.0f}{peer:9,.0f}{ours / peer:7.2f}  {met}")


def _scaling(program: Path, table: Path, path: Path) -> None:
    for times in (1, 10):
        with path.open("wb") as copies:  # in pieces, as a child inherits this process's peak
            for _ in range(times):
                with table.open("rb") as original:
                    shutil.copyfileobj(original, copies)
        run = min(
            (measure([program, "once", "0", path]) for _ in range(3)), key=lambda r: r.seconds
        )
        size, tensor = path.stat().st_size / 1e6, 4 * int(run.output) / 1e6
        most = size + 2 * tensor
        met = verdict(run.peak_megabytes < most, f"under {most:,.0f}")
        print(f"{size:7,.0f} MB{run.seconds:7.2f} s, peak {run.peak_megabytes:,.0f} MB  {met}")


def _in_the_simulator(table: Path, path: Path) -> None:
    with table.open("rb") as original:
        path.write_bytes(original.read(10**7) + original.readline())
    tool = [*WARPBOOK, "labs", "09", "--device=sim", "--"]
    measure([*tool, "--help"])  # builds it
    seconds = measure([*tool, str(path)]).seconds
    print(f"Lab 09 on the simulator, 10 MB: {seconds:.1f} s, {10 / seconds:.1f} MB/s")


def main() -> None:
    print(f"{processor()}; {host_compiler()}")
    program = build_natively(Path(__file__).with_name("csv_files.cpp"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _beside_pyarrow(program, folder)
        _scaling(program, folder / "ours.csv", folder / "other.csv")
        _in_the_simulator(folder / "ours.csv", folder / "other.csv")
