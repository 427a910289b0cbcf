"""`make fuzz ARGS="csv|npy|ptx [SECONDS]"`: libFuzzer and sanitizers on a parser. Needs Clang."""

import io
import shutil
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from warpbook._build.toolchain import FUZZ_FLAGS
from warpbook._paths import COMMON, ROOT, SIM_RUNTIME, build_dir

_TABLES = [
    "a,b\n1.5,NA\n-2e3,inf\n",
    'sep=;\r\nTitle;;\r\n"";"x";"y"\r\n"a\r\n""b";1.234,5;#N/A\r\nc;2 000;?\r\nTotal;3;\r\n',
    "# comment\r 1  2\r 3\t4",
    "x\n1,05\n2\n",
    ",0,1\n0,5,6\n,,\n1,7,8\n",
    "a;run 1;2,5\nb;run 2;3,5\n\nn;2019;2020\nc;1;2\n",
    "X,A,Start,Increment,\nn,V,0,1\n0,1,\n1,2,\n",
    "t,A,t0 = 0,tInc = 1\n0,1\n",
    "Record Length,2,,0,1,\nSource,A,,1,2,\n",
]


def _seeds(parser: str) -> Iterator[bytes]:
    if parser == "csv":  # the first byte picks the options
        yield from (b"\0" + text.encode(code) for text in _TABLES for code in ("utf-8", "utf-16"))
        return
    if parser == "ptx":
        yield (ROOT / "tests/sim/fuzz/seed.ptx").read_bytes()
        return
    for number, code in enumerate(("<f2", ">f4", "<f8", "i1", ">i2", "<i4", ">u8", "?", "c8")):
        file, array = io.BytesIO(), np.arange(6).astype(code).reshape(3, 1, 2)
        np.lib.format.write_array(file, array.T if number % 2 else array, (1 + number % 3, 0))
        yield file.getvalue()


def main(parser: str = "", seconds: str = "600") -> int:
    source = {file.stem: file for file in ROOT.glob("tests/*/fuzz/*.cpp")}.get(parser)
    if source is None or shutil.which("clang++") is None:
        sys.exit(__doc__)
    folder = build_dir() / "fuzz" / parser
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(_seeds(parser)):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    flags, longest = (["-std=c++20", f"-I{SIM_RUNTIME}"], 4096) if parser == "ptx" else ([], 512)
    build = ["clang++", *FUZZ_FLAGS, *flags, f"-I{COMMON}", str(source), "-o", "fuzzer"]
    fuzz = [
        "./fuzzer",
        f"-max_total_time={seconds}",
        "-timeout=10",
        f"-max_len={longest}",
        "corpus",
    ]
    return subprocess.call(build, cwd=folder) or subprocess.call(fuzz, cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:3]))
