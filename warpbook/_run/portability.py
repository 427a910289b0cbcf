"""For `run`: warns of code that runs here, but that nvcc would refuse, or that misuses printf."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from warpbook._build.cache import cache_path
from warpbook._build.program import Program, language_of
from warpbook._build.second_opinion import NO_NVCC, Reply, ask_nvcc, nvcc_to_ask, say_if_not_asked
from warpbook._build.sim import Onlooker, Unit
from warpbook._children import allow_children, stop_children
from warpbook._report.findings import Finding, compilers_warning
from warpbook._translate.objections import objections_in_text, objections_in_warnings

_FORMAT_WARNING = re.compile(r"(?m)^(.+?):(\d+):\d+: warning: (.*) \[-Wformat[\w=-]*\]$")
_NOT_FOR_A_GPU = "The simulator runs this, but it will not work on a GPU."


def _say_that_nvcc_was_not_asked(reply: Reply) -> None:
    """Its absence is worth saying once. Its failure is worth mending, and so is said each time."""
    said = cache_path("no-nvcc.said", [])
    if reply != NO_NVCC or not said.exists():
        say_if_not_asked(reply)
    if reply == NO_NVCC:
        with suppress(OSError):  # a cache that cannot be written
            said.touch()


class Portability(Onlooker):
    """nvcc starts as soon as the files are preprocessed, and works while they build and run."""

    def __init__(self, program: Program, pool: ThreadPoolExecutor) -> None:
        nvcc_to_ask()  # a bad setting is refused before any work
        self._program, self._pool = program, pool
        self._units: list[Unit] = []
        self._replies: list[Future[Reply]] = []
        self._warnings = ""
        self._is_moot = False

    def preprocessed(self, units: Sequence[Unit]) -> None:
        self._units = [unit for unit in units if language_of(unit.source) == "cuda"]
        for unit in self._units:
            self._replies.append(self._pool.submit(ask_nvcc, unit.source, unit.text, self._program))

    def handed_to_nvcc(self, source: Path, files_read: Sequence[Path]) -> None:  # noqa: ARG002
        """Its own build then gives the verdict."""
        self._is_moot = True

    def compiled(self, unit: Unit, warnings: str) -> None:
        self._warnings += f"{warnings}\n"
        lines = (line for line in warnings.splitlines() if "warning: " in line)
        if not all(_FORMAT_WARNING.match(x) or objections_in_warnings(x) for x in lines):
            super().compiled(unit, warnings)

    def warnings(self, *, waits_for_nvcc: bool) -> list[Finding]:
        if self._is_moot:
            return []
        formats = dict.fromkeys(_FORMAT_WARNING.findall(self._warnings))
        found = [compilers_warning(Path(file), int(line), text) for file, line, text in formats]
        replies = [reply.result() for reply in self._replies] if waits_for_nvcc else []
        quoted = [objection for reply in replies for objection in reply.objections]
        objections = [x._replace(message=f"nvcc says: {x.message}") for x in quoted]
        silent = next((reply for reply in replies if not reply.was_asked), None)
        if not objections and (silent or not waits_for_nvcc):
            objections = [x for unit in self._units for x in objections_in_text(unit.text)]
            objections += objections_in_warnings(self._warnings)
        if silent:
            _say_that_nvcc_was_not_asked(silent)
        return found + [
            compilers_warning(Path(file), line, message, _NOT_FOR_A_GPU)
            for file, line, message in dict.fromkeys(objections)
        ]

    @property
    def is_waiting(self) -> bool:
        return not all(reply.done() for reply in self._replies)


@contextmanager
def checking_portability(program: Program) -> Iterator[Portability]:
    """Stops nvcc at the end, if nobody has waited for it."""
    with ThreadPoolExecutor(max_workers=1) as pool:
        portability = Portability(program, pool)
        try:
            yield portability
        finally:
            if portability.is_waiting:
                stop_children()
                pool.shutdown(cancel_futures=True)
                allow_children()
