"""Builds and runs a student's own answer, as `check` does. Grading has a confined runner."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from warpbook._build.bounds import bounded_build
from warpbook._build.program import Program
from warpbook._build.sim import build_for_sim, preprocess
from warpbook._exercises.compiling import building, refuse_borrowed_code
from warpbook._exercises.driver import driver_file
from warpbook._exercises.folder import Exercise
from warpbook._process import Limits
from warpbook._run.devices import Device
from warpbook._run.execute import Outcome, Run, SimOptions, build, run_built

# A right answer needs a small fraction of these. A GPU's one run covers all the cases.
CASE_SECONDS = 5
_SIM_LIMITS = Limits(4 * CASE_SECONDS, 2**22, cpu_seconds=CASE_SECONDS, memory_mib=2048)
_BUILD_SECONDS, _BUILD_MIB = 180, 2048  # with room to build the simulator too
_GPU_LIMITS = Limits(seconds=20, output_bytes=2**25)


class Runner(Protocol):
    @property
    def exercise(self) -> Exercise: ...

    @property
    def on_gpu(self) -> bool: ...

    def build(self) -> Path:
        """Gives the executable, or raises a CompileError."""

    def run(self, executable: Path, folder: Path, cases: Sequence[int]) -> Outcome:
        """Each case has its files in the subfolder with its number."""


@dataclass(frozen=True)
class OwnRunner:
    exercise: Exercise
    answer: Path
    device: Device
    seed: int
    draws: bool = False
    is_bounded: bool = False  # its build is; only one at a time can be

    @property
    def on_gpu(self) -> bool:
        return self.device.gpu_architecture is not None

    @property
    def _program(self) -> Program:
        return Program((self.answer, driver_file(self.exercise)))

    def build(self) -> Path:
        if not self.is_bounded:
            return self._build()
        with bounded_build(_BUILD_SECONDS, _BUILD_MIB):
            return self._build()

    def _build(self) -> Path:
        program = self._program
        inspect = partial(refuse_borrowed_code, self.exercise, self.answer)
        with building(self.exercise, self.answer):
            if not self.on_gpu:
                return build_for_sim(program, profile=True, inspect=inspect)
            executable = build(program, self.device)
            inspect(preprocess(self.answer, program))
            return executable

    def run(self, executable: Path, folder: Path, cases: Sequence[int]) -> Outcome:
        limits = _GPU_LIMITS if self.on_gpu else _SIM_LIMITS
        sim = SimOptions(profile=True, seed=self.seed + cases[0], draws=self.draws)
        run = Run(limits, [str(number) for number in cases], folder, sim)
        return run_built(executable, self._program, self.device, run)
