"""Where the figures' numbers come from: kernels, the labs' output, and the measured tables."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from warpbook._book.labs import find_lab
from warpbook._files import read_text
from warpbook._paths import ROOT


def run_warpbook(*arguments: str | Path, status: int = 0) -> str:
    command = [sys.executable, "-m", "warpbook", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != status:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


class Data:
    def __enter__(self) -> "Data":
        self._scratch = tempfile.TemporaryDirectory()
        self._folder = Path(self._scratch.name)
        run_warpbook("run", Path(__file__).with_name("kernels.cu"), "--", f"{self._folder}/")
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def __getitem__(self, name: str) -> np.ndarray:
        """What kernels.cu saved."""
        values: np.ndarray = np.load(self._folder / f"{name}.npy")
        return values

    def printed(self, lab: str, arguments: str) -> str:
        return run_warpbook("labs", lab, "--device=sim", "--", *arguments.split())

    def paths(self, lab: str, arguments: str) -> np.ndarray:
        self.printed(lab, f"{arguments} --out {self._folder}/paths.npy")
        return self["paths"]

    def golden(self, lab: str) -> str:
        return read_text(find_lab(lab).golden)

    def table(self, page: str, heading: str) -> list[list[str]]:
        """The rows of the table whose first heading begins so. Speeds are stated just once."""
        table = read_text(ROOT / page).partition(f"\n| {heading}")[2].partition("\n\n")[0]
        plain = re.sub(r"\[([^]]*)\]\([^)]*\)|[`,]", lambda match: match[1] or "", table)
        return [[x.strip() for x in row.split("|")[1:-1]] for row in plain.splitlines()[2:]]
