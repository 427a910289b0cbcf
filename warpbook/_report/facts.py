"""The simulator's record of one fault, with names for its parts."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from warpbook._report.locations import Location, Locator
from warpbook._terminal import counted

Record = dict[str, Any]

# `cudaMalloc(&name, ...)`, or else a line that only assigns: `T* name = ...;`.
_ALLOCATED_NAME = re.compile(
    r".*cuda(?:Malloc|HostAlloc)\w*\s*\([^&;]*&\s*\(?([\w.\[\]>-]+)|[^=(){]*?(\w+)\s*=[^=;]*;[^;]*$"
)


def shape_text(sizes: Sequence[int]) -> str:
    """A grid or block as a launch would spell it."""
    if sizes[1] == sizes[2] == 1:
        return str(sizes[0])
    return f"dim3({', '.join(map(str, sizes if sizes[2] != 1 else sizes[:2]))})"


def launch_text(record: Record) -> str:
    grid, block = shape_text(record["grid_size"]), shape_text(record["block_size"])
    return f"{record['kernel']}<<<{grid}, {block}>>>"


@dataclass(frozen=True)
class Actor:
    """A kernel's thread, a copy, or the host."""

    record: Record
    locator: Locator

    @property
    def is_thread(self) -> bool:
        return "kernel" in self.record

    @property
    def location(self) -> Location:
        # A library's kernel has no line of the user's, but the call that launched it has.
        stack = self.record.get("stack", []) + self.record.get("launched_at", [])
        return self.locator.locate(stack)

    @property
    def launch(self) -> str:
        return f"{launch_text(self.record)}, launched at {self.launch_location}"

    @property
    def launch_location(self) -> Location:
        return self.locator.locate(self.record["launched_at"])

    @property
    def block_threads(self) -> int:
        return int(math.prod(self.record["block_size"]))

    @property
    def grid_threads(self) -> int:
        return int(math.prod(self.record["grid_size"])) * self.block_threads

    @property
    def is_two_dimensional(self) -> bool:
        return bool(self.record["grid_size"][1] * self.record["block_size"][1] > 1)

    def shares(self, other: "Actor", *keys: str) -> bool:
        return all(self.record.get(key) == other.record.get(key) for key in keys)

    def __str__(self) -> str:
        if not self.is_thread:
            return str(self.record.get("call", "the host"))
        thread, block = (",".join(map(str, self.record[key])) for key in ("thread", "block"))
        return f"thread ({thread}) of block ({block})"


@dataclass(frozen=True)
class Buffer:
    record: Record
    locator: Locator

    @property
    def size(self) -> int:
        return int(self.record["size"])

    @property
    def is_shared(self) -> bool:
        return bool(self.record["space"] == "shared")

    @property
    def is_dynamic_shared(self) -> bool:
        return bool(self.record["origin"] == "dynamic-shared")

    @property
    def allocated_at(self) -> Location:
        return self.locator.locate(self.record["allocated_at"])

    @property
    def freed_at(self) -> Location:
        return self.locator.locate(self.record["freed_at"])

    @property
    def name(self) -> str:
        if self.is_dynamic_shared:
            return "the dynamic shared memory"
        match = _ALLOCATED_NAME.match(self.allocated_at.code)
        name = self.record["name"] or (match and (match[1] or match[2]))
        return f"`{name}`" if name else "the buffer"

    def describe(self, element_size: int) -> str:
        text = f"{self.name} is {counted(self.size, 'byte')} of {self.record['space']} memory"
        if self.size < element_size:
            text = f"{self.name} is {self.record['space']} memory with room for no element"
        elif element_size > 1:
            text += f" ({counted(self.size // element_size, 'element')} of {element_size} bytes)"
        if self.is_dynamic_shared:
            return f"{text}, as set by the launch's third argument"
        verb = "declared" if self.record["origin"] == "variable" else "allocated"
        return f"{text}, {verb} at {self.allocated_at}"


@dataclass(frozen=True)
class Fault:
    record: Record
    tally: Record
    locator: Locator

    def __getitem__(self, key: str) -> Any:  # noqa: ANN401 (it is JSON)
        return self.record[key]

    @property
    def at(self) -> Actor:
        call = {"call": self["call"]} if "call" in self.record else {}
        return Actor(self.record.get("at", {}) | call, self.locator)

    @property
    def other(self) -> Actor:
        return Actor(self["other"], self.locator)

    @property
    def buffer(self) -> Buffer:
        return Buffer(self["buffer"], self.locator)

    @property
    def went_unchecked(self) -> bool:
        return bool(self.tally.get("ignored"))

    @property
    def access_size(self) -> int:
        return int(self["access"]["size"])

    @property
    def offset(self) -> int:
        return int(self["access"]["offset"])

    @property
    def element_size(self) -> int:
        """Buffers have no type, so the access stands in for it. A memcpy counts in bytes."""
        size = self.access_size
        return size if 0 < size <= 256 and self.offset % size == 0 else 1

    @property
    def element(self) -> int:
        return self.offset // self.element_size

    @property
    def target(self) -> str:
        """What was touched, as in "element 7 of `out`"."""
        if self.element_size == self.access_size:
            return f"element {self.element} of {self.buffer.name}"
        last = self.offset + self.access_size - 1
        return f"bytes {self.offset} to {last} of {self.buffer.name}"

    @property
    def verb(self) -> str:
        return verb_for(self["access"]["kind"])

    def access_details(self) -> list[str]:
        return [f"{self.at} {self.verb} {self.target}", self.buffer.describe(self.element_size)]


def verb_for(access_kind: str) -> str:
    return {"read": "reads", "write": "writes", "atomic": "atomically updates"}[access_kind]


@dataclass(frozen=True)
class Explanation:
    kind: str
    title: str
    details: list[str]
    cure: str = ""
    location: Location | None = None  # if not where the fault was noticed
