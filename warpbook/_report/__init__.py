"""Turns the simulator's report file into findings and counts at source lines."""

import math
import signal
from dataclasses import dataclass, field, replace
from pathlib import Path

from warpbook._build.toolchain import FREELY, Tools
from warpbook._process import Exit
from warpbook._report.counts import Launch, read_launches
from warpbook._report.explain_harmless import writes_same_value
from warpbook._report.facts import Fault, Record
from warpbook._report.findings import Finding, as_error, make_findings
from warpbook._report.locations import Locator
from warpbook._report.records import read_records

__all__ = ["Finding", "Launch", "Report", "read_report"]

_LAUNCHES_WHEN_STOPPED = 2000  # a run that has reached its limits leaves no time to read more


@dataclass(frozen=True)
class Report:
    findings: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    unsupported: list[Finding] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    launches_left_out: int = 0  # they came after `launches`, and only their faults are known
    silenced: list[Finding] = field(default_factory=list)

    def remarks(self) -> list[Finding]:
        return [*self.warnings, *self.findings, *self.unsupported]

    def blocks_without_race_checks(self) -> dict[str, tuple[int, int]]:
        """By kernel, with the number of all the blocks of the same launches."""
        totals: dict[str, tuple[int, int]] = {}
        for record in (x for x in self.records if x["record"] == "unwatched"):
            skipped, blocks = totals.get(record["kernel"], (0, 0))
            totals[record["kernel"]] = (skipped + record["blocks"], blocks + record["of"])
        return totals

    @property
    def launches_left_unrun(self) -> int:
        """Their time was predicted, but their results were not computed."""
        return sum(record["record"] == "left-unrun" for record in self.records)

    def with_one_writer_each(self) -> "Report":
        """The same, but threads that write one value to one element are at fault."""
        shared = [warning for warning in self.warnings if writes_same_value(warning.fault)]
        return replace(
            self,
            findings=[*self.findings, *map(as_error, shared)],
            warnings=[warning for warning in self.warnings if warning not in shared],
        )


def _unreported_end(faults: list[Record], ended: Exit) -> list[Record]:
    """For a program that was stopped before the simulator could say where."""
    if ended.too_much_output or ended.stopped_for or any(fault["id"] == 0 for fault in faults):
        return []
    if ended.timed_out:
        return [{"id": 0, "cause": "timeout"}]
    if ended.code < 0 and -ended.code not in (signal.SIGPIPE, signal.SIGINT):
        return [{"id": 0, "cause": "signal", "signal": -ended.code}]
    return []


def read_report(
    path: Path, executable: Path, main_source: Path, ended: Exit, tools: Tools = FREELY
) -> Report:
    most_launches = _LAUNCHES_WHEN_STOPPED if ended.timed_out or ended.stopped_for else math.inf
    with path.open(encoding="utf-8", errors="replace") as lines:
        records, left_out = read_records(lines, most_launches)
    locator = Locator(executable, main_source, records, tools)
    tallies = {record["id"]: record for record in records if record["record"] == "tally"}
    faults = [record for record in records if record["record"] == "fault"]
    faults = [fault for fault in faults if tallies.get(fault["id"], {}).get("count") != 0]
    faults += _unreported_end(faults, ended)

    remarks = make_findings([Fault(f, tallies.get(f["id"], {}), locator) for f in faults])
    return Report(
        findings=[remark for remark in remarks if remark.kind not in ("warning", "unsupported")],
        warnings=[remark for remark in remarks if remark.kind == "warning"],
        unsupported=[remark for remark in remarks if remark.kind == "unsupported"],
        launches=read_launches(records, locator),
        records=records,
        launches_left_out=left_out,
    )
