"""The simulator against programs with known faults, and programs with none.

A faulty line ends in `// PLANTED BUG: kind "words that the message must hold"`. A correct program's
`.out` file is what it prints on a GPU, which the GPU test confirms.
"""

import re

import pytest
from support import ROOT, simulate, warpbook

FAULTY = sorted((ROOT / "tests/sim/corpus/faulty").glob("*.cu"))
CORRECT = sorted((ROOT / "tests/sim/corpus/correct").glob("*.cu"))
KINDS = {
    *("out-of-bounds", "misaligned", "use-after-free", "uninitialized-read", "race"),
    *("barrier-divergence", "wrong-address-space", "invalid-launch", "bad-copy"),
    *("differs-on-gpu", "timeout", "crash"),
}


def planted(program):
    marks = (re.search(r'PLANTED BUG: ([\w-]+)(?: "(.*)")?', line) for line in program.open())
    return {(mark[1], line): mark[2] or "" for line, mark in enumerate(marks, 1) if mark}


def test_the_corpus_covers_every_kind():
    assert min(len(FAULTY), len(CORRECT)) >= 40
    assert {kind for program in FAULTY for kind, _ in planted(program)} == KINDS


@pytest.mark.parametrize("program", FAULTY, ids=lambda path: path.stem)
def test_fault_is_named_once_at_its_line(program, compiler):
    expected = planted(program)
    hangs = any(kind == "timeout" for kind, _ in expected)
    done = simulate(program, "--timeout", 1 if hangs else 60, CXX=compiler)

    assert done.returncode == 3, done.stderr
    findings = done.report["findings"]
    assert sorted((f["kind"], f["line"]) for f in findings) == sorted(expected), done.stderr
    for finding in findings:
        assert ROOT / finding["file"] == program
        assert expected[finding["kind"], finding["line"]] in finding["message"]
        assert finding["cure"]


@pytest.mark.parametrize("program", CORRECT, ids=lambda path: path.stem)
def test_correct_program_prints_what_a_gpu_does(program, compiler):
    # Another schedule for each compiler doubles the chance to raise a false alarm.
    done = simulate(program, "--seed", len(compiler), CXX=compiler)
    assert done.returncode == 0, done.stderr
    assert done.stdout == program.with_suffix(".out").read_text()
    if not program.stem.startswith(("checked_", "clock_", "events_", "large_")):
        assert done.report["warnings"] == []


@pytest.mark.gpu
@pytest.mark.parametrize("program", CORRECT, ids=lambda path: path.stem)
def test_recorded_output_is_the_gpus(program):
    done = warpbook("run", "--device", "gpu", program)
    assert done.returncode == 0, done.stderr
    assert done.stdout == program.with_suffix(".out").read_text()
