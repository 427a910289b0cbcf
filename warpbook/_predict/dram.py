"""How much of a launch's traffic goes on from L2 to DRAM, and how long that takes.

The engine has followed one multiprocessor. What the others share with it is inferred from the span
of each buffer that is used: however many blocks ask for a byte, DRAM need give it only once.
"""

from collections.abc import Sequence
from typing import NamedTuple

from warpbook._predict.cards import Card
from warpbook._report.facts import Record

_MIB = 2**20
_ACCESS_BYTES = 64  # DRAM is read and written in halves of lines


class Dram(NamedTuple):
    footprint: float  # the bytes that the launch uses
    read: float
    written: float
    microseconds: float


def _once(buffer: Record, direction: str, scale: float) -> float:
    """The bytes that are used at all."""
    first: int = buffer[direction][0]
    span: int = buffer["span"]
    return span if buffer["is_local"] else min(first * scale, span)


def _moved(buffer: Record, direction: str, scale: float, card: Card) -> tuple[float, float]:
    """The bytes in order, and those that are scattered."""
    first, again, scattered = (scale * count for count in buffer[direction])
    once = _once(buffer, direction, scale)
    share = scattered / (first + again) if scattered else 0
    # Blocks that walk in order meet the same data at about the same time, so they share each fetch.
    repeated = once * again / first if first else 0
    # Scattered accesses do not. Data that all multiprocessors use is kept in both halves of L2.
    evicted = max(0, 1 - card["l2_size"] * _MIB / 2 / max(1, buffer["span"]))
    missed = once + evicted * (first + again - once)
    if buffer["is_local"]:
        return once, again
    return (1 - share) * once, (1 - share) * repeated + share * missed


def _share_beyond_l2(footprint: float, card: Card) -> float:
    """What fits in half of L2 is taken to be there still, from the launch before."""
    half = card["l2_size"] * _MIB / 2
    return min(1, max(0, (footprint - half) / max(1, card["l2_useful"] * _MIB - half)))


def dram_traffic(buffers: Sequence[Record], scale: float, card: Card) -> Dram:
    """`scale` is the launch's blocks over the sample's."""
    footprint = sum(max(_once(x, "reads", scale), _once(x, "writes", scale)) for x in buffers)
    missing = _share_beyond_l2(footprint, card)
    reads = scattered_reads = writes = scattered_writes = 0.0
    for buffer in buffers:
        read, scattered_read = _moved(buffer, "reads", scale, card)
        written, scattered_written = _moved(buffer, "writes", scale, card)
        # To change a part of a sector, L2 must first fetch the rest.
        is_partial = scale * buffer["changed"] <= _once(buffer, "writes", scale) / 2
        reads += max(read, written if is_partial else 0)
        writes += written
        scattered_reads += scattered_read
        scattered_writes += scattered_written
    both = min(reads, writes)
    nanoseconds = (
        2 * both / card["dram_copy"]
        + (reads - both) / card["dram_read"]
        + (writes - both) / card["dram_write"]
        + scattered_reads / _ACCESS_BYTES / card["dram_scattered_reads"]
        + scattered_writes / _ACCESS_BYTES / card["dram_scattered_writes"]
    )
    read, written = missing * (reads + scattered_reads), missing * (writes + scattered_writes)
    return Dram(footprint, read, written, missing * nanoseconds / 1000)
