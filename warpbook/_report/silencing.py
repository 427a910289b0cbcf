"""`run --ignore`: findings that the user has seen, and does not want to see again."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from warpbook._errors import UserError
from warpbook._report import Finding, Report
from warpbook._report.locations import Location

KINDS = (
    *("out-of-bounds", "misaligned", "use-after-free", "uninitialized-read", "race"),
    "same-random-stream",
    *("barrier-divergence", "wrong-address-space", "invalid-launch", "bad-copy"),
    *("differs-on-gpu", "timeout", "crash", "warning"),
)


@dataclass(frozen=True)
class Rule:
    kind: str | None
    place: Location | None

    def covers(self, finding: Finding) -> bool:
        places = [finding.location]
        if finding.family == "race":
            places += [finding.fault.at.location, finding.fault.other.location]
        return self.kind in (None, finding.kind, finding.family) and (
            self.place is None or self.place in (Location(p.file.resolve(), p.line) for p in places)
        )


def _checked_kind(kind: str, text: str) -> str:
    if kind in KINDS:
        return kind
    guesses = "".join(f" Did you mean `{k}`?" for k in difflib.get_close_matches(kind, KINDS, 1))
    raise UserError(
        f"--ignore {text}: `{kind}` is neither a kind of finding nor a line.{guesses} "
        f"Give KIND, LINE, FILE:LINE or KIND@FILE:LINE. The kinds are {', '.join(KINDS)}."
    )


def _find_file(name: str, text: str, sources: Sequence[Path]) -> Path:
    for file in (Path(name), *(source.parent / name for source in sources)):
        if file.is_file():
            return file
    raise UserError(f"--ignore {text}: there is no file {name}")


def parse_rule(text: str, sources: Sequence[Path]) -> Rule:
    """A line with no file is one of the first source's."""
    match = re.fullmatch(r"(?:([a-z-]+)@)?(?:(.+):)?([1-9][0-9]{0,8})", text)
    if match is None:
        return Rule(_checked_kind(text, text), None)
    kind, name, line = match.groups()
    file = _find_file(name, text, sources) if name else sources[0]
    return Rule(kind and _checked_kind(kind, text), Location(file.resolve(), int(line)))


def silence(report: Report, rules: Sequence[Rule]) -> Report:
    def is_covered(finding: Finding) -> bool:
        return any(rule.covers(finding) for rule in rules)

    return replace(
        report,
        findings=[finding for finding in report.findings if not is_covered(finding)],
        warnings=[warning for warning in report.warnings if not is_covered(warning)],
        silenced=[remark for remark in report.findings + report.warnings if is_covered(remark)],
    )
