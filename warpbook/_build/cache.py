"""Build products, each named by a hash of all that went into it.

A name never changes its meaning, so two runs at once cannot spoil each other's files. Beside each
product lies its checksum, and one that no longer matches is built again.
"""

import fcntl
import hashlib
import os
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from warpbook._files import encode, replacing
from warpbook._paths import build_dir

_KEEP_BYTES = 2**29
_KEEP_SECONDS = 3600  # anything newer may be in use
_PRUNE_EVERY_SECONDS = 600


def digest(parts: Iterable[str | bytes]) -> str:
    state = hashlib.sha256()
    for part in parts:
        data = encode(part) if isinstance(part, str) else part
        state.update(b"%d:" % len(data) + data)
    return state.hexdigest()[:20]


def digest_folder(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc")
    return digest(path.read_bytes() for path in files)


def cache_path(name: str, inputs: Iterable[str | bytes]) -> Path:
    # A long name is cut short, to leave room for the hash and the suffixes.
    return build_dir() / "cache" / f"{digest(inputs)}-{name[-50:]}"


def _checksum(product: Path) -> bytes:
    checksum = 0
    with product.open("rb") as file:
        while piece := file.read(1 << 18):
            checksum = zlib.crc32(piece, checksum)
    return b"%x %d" % (checksum, os.access(product, os.X_OK))


def _checksum_file(product: Path) -> Path:
    return product.with_name(f"{product.name}.sum")


def _is_whole(product: Path) -> bool:
    try:
        is_whole = _checksum_file(product).read_bytes() == _checksum(product)
    except OSError:
        return False
    with suppress(OSError):  # a cache that cannot be written still serves what it has
        os.utime(product)
        os.utime(_checksum_file(product))
    return is_whole


def cached(name: str, inputs: Iterable[str | bytes], make: Callable[[Path], None]) -> Path:
    """The product for these inputs. If there is none yet, `make` writes it to the path given."""
    product = cache_path(name, inputs)
    if _is_whole(product):
        return product

    product.parent.mkdir(parents=True, exist_ok=True)
    lock_path = product.with_name(f".{product.name}.lock")
    with lock_path.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # only to spare a second run the same work
        try:
            if not _is_whole(product):
                with replacing(product) as scratch:
                    make(scratch)
                    with replacing(_checksum_file(product)) as checksum:
                        checksum.write_bytes(_checksum(scratch))
        finally:
            lock_path.unlink(missing_ok=True)
    _prune(product.parent)
    return product


def _prune(folder: Path) -> None:
    """Keeps what was used last."""
    now, last_time = time.time(), folder / "pruned"
    if last_time.exists() and last_time.stat().st_mtime > now - _PRUNE_EVERY_SECONDS:
        return
    last_time.touch()
    with suppress(FileNotFoundError):  # another run is at work here too
        kept = 0
        for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
            kept += entry.stat().st_size
            if kept > _KEEP_BYTES and entry.stat().st_mtime < now - _KEEP_SECONDS:
                Path(entry).unlink()
