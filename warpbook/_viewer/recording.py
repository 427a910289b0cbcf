"""Reads what common/sim/runtime/observers/recording.cpp wrote."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from warpbook._report.facts import Record


class Event(NamedTuple):
    rank: int
    phase: int  # how many barriers its block had passed
    kind: int  # 0 is a read, 1 a write, 2 an atomic
    buffer: int
    offset: int
    size: int
    code_address: int


@dataclass
class Part:
    """A block or a buffer, with the lists of numbers that follow its record."""

    record: Record
    numbers: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    cut: list[str] = field(default_factory=list)  # the lists that did not fit

    @property
    def events(self) -> list[Event]:
        numbers, width = self.numbers["events"], len(Event._fields)
        return [Event(*numbers[i : i + width]) for i in range(0, len(numbers) - width + 1, width)]


@dataclass
class Recording:
    blocks: list[Part] = field(default_factory=list)
    buffers: list[Part] = field(default_factory=list)


def read_recordings(records: Iterable[Record]) -> list[Recording]:
    """One for each launch."""
    recordings: list[Recording] = []
    part, last_list = Part({}), ""
    for record in records:
        kind = record["record"]
        if kind == "launch":
            recordings.append(Recording())
        elif kind == "block":
            recordings[-1].blocks.append(part := Part(record))
        elif kind == "drawn-buffer":
            recordings[-1].buffers.append(part := Part(record["buffer"]))
        elif "numbers" in record:
            part.numbers[last_list := kind] += record["numbers"]
        elif kind == "ranges-cut":
            part.cut.append(last_list)
    return recordings
