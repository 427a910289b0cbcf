"""Build products, each named by a hash of all that went into it.

A name never changes its meaning, so two runs at once cannot spoil each other's files.
"""

import fcntl
import hashlib
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from warpbook._files import encode, replacing
from warpbook._paths import build_dir

_KEEP_FILES = 1000
_KEEP_SECONDS = 3600  # anything newer may be in use


def digest(parts: Iterable[str | bytes]) -> str:
    state = hashlib.sha256()
    for part in parts:
        data = encode(part) if isinstance(part, str) else part
        state.update(b"%d:" % len(data) + data)
    return state.hexdigest()[:20]


def digest_folder(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc")
    return digest(path.read_bytes() for path in files)


def cached(name: str, inputs: Iterable[str | bytes], make: Callable[[Path], None]) -> Path:
    """The product for these inputs. If there is none yet, `make` writes it to the path given."""
    product = build_dir() / "cache" / f"{digest(inputs)}-{name}"
    with suppress(FileNotFoundError):
        os.utime(product)
        return product

    product.parent.mkdir(parents=True, exist_ok=True)
    lock_path = product.with_name(f".{product.name}.lock")
    with lock_path.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # only to spare a second run the same work
        try:
            if not product.exists():
                with replacing(product) as scratch:
                    make(scratch)
        finally:
            lock_path.unlink(missing_ok=True)
    _prune(product.parent)
    return product


def _prune(folder: Path) -> None:
    entries = list(os.scandir(folder))
    if len(entries) <= _KEEP_FILES:
        return
    with suppress(FileNotFoundError):  # another run is pruning too
        entries.sort(key=lambda entry: entry.stat().st_mtime)
        for entry in entries[: -_KEEP_FILES // 2]:
            if entry.stat().st_mtime < time.time() - _KEEP_SECONDS:
                Path(entry).unlink()
