"""`with_pyarrow FOLDER` makes a table in FOLDER, and times pyarrow's reading and writing of it."""

import os
import statistics
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

ROWS, COLUMNS = 920_000, 10  # 100 MB as text


def _report(name: str, work: Callable[[], object]) -> None:
    print(f"{name} {1e3 * statistics.median(timeit.repeat(work, number=1, repeat=7)):.3f} ms")


def main(folder: Path) -> None:
    values = np.random.default_rng(0).standard_normal((ROWS, COLUMNS), np.float32)
    np.save(folder / "table.npy", values)
    table = pa.table({f"c{k}": values[:, k].copy() for k in range(COLUMNS)})
    path = folder / "table.csv"
    _report("write", partial(csv.write_csv, table, path))
    os.sync()  # or the disk would still be busy with this during the next timing

    types = csv.ConvertOptions(column_types=table.schema)
    for name, use_threads in (("read on one thread", False), ("read on all", True)):
        threads = csv.ReadOptions(use_threads=use_threads)
        read = partial(csv.read_csv, path, threads, convert_options=types)
        if not read().equals(table):
            raise SystemExit("pyarrow gave wrong values")
        _report(name, read)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
