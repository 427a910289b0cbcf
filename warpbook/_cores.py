"""Work on every core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def core_count() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def on_all_cores(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job]
) -> Iterator[Iterator[_Result]]:
    """Gives the results in the order of the jobs. Threads do, as the work is in child processes."""
    pool = ThreadPoolExecutor(core_count())
    try:
        yield pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
