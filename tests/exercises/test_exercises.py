"""Every exercise: its starter fails, its solution passes, and so on for each of its edits.ini."""

import configparser
import random
import re
from collections import Counter

import pytest
from scipy import stats
from support import ROOT, warpbook

from warpbook._book.labs import all_labs
from warpbook._exercises.catalogue import all_exercises
from warpbook.exercise import uneven

EXERCISES = all_exercises()
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)


def edits_of(exercise):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(exercise.folder / "edits.ini")
    return [parser[name] for name in parser.sections()]


def edited(text, edit):
    for key in (key for key in edit if key.startswith("replace")):
        pattern = r"\s*".join(map(re.escape, edit[key].split()))
        (match,) = re.finditer(pattern, text)
        text = text[: match.start()] + edit[key.replace("replace", "with")] + text[match.end() :]
    return text


def check(exercise, file, *more, **options):
    return warpbook("check", exercise.name, "--file", file, *more, **options)


def test_every_lab_has_three_exercises_and_its_lesson_names_them():
    per_lab = Counter(exercise.lab for exercise in EXERCISES)
    for lab in all_labs():
        number = int(lab.name[:2])
        assert per_lab[number] >= 3
        section = lab.source.with_suffix(".md").read_text().partition("## Exercises")[2]
        assert re.findall(r"`(\w+)`", section) == [x.name for x in EXERCISES if x.lab == number]


@each_exercise
def test_is_complete_and_seeded(exercise):
    assert len(exercise.hints()) == 3
    assert sum("says" in edit for edit in edits_of(exercise)) >= 3
    assert any("passes" in edit for edit in edits_of(exercise))
    first, again, other = ([case.arguments for case in exercise.cases(s)] for s in (0, 0, 1))
    assert first == again != other


@each_exercise
def test_starter_compiles_and_fails(exercise):
    done = check(exercise, exercise.starter)
    assert done.returncode in (1, 3), done.stdout + done.stderr
    assert "Smallest failing case" in done.stdout


@each_exercise
def test_solution_passes(exercise, compiler):
    done = check(exercise, exercise.solution, "--seed", len(compiler), CXX=compiler)
    assert (done.returncode, done.stdout[:4]) == (0, "PASS"), done.stdout + done.stderr


@pytest.mark.gpu
@each_exercise
def test_solution_passes_on_a_gpu(exercise):
    done = check(exercise, exercise.solution, "--device", "gpu")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.gpu
def test_wrong_values_fail_on_a_gpu():
    done = check(EXERCISES[0], EXERCISES[0].starter, "--device", "gpu")
    assert done.returncode == 1
    assert "Nothing was written" in done.stdout


@pytest.mark.parametrize(
    ("exercise", "edit"),
    [pytest.param(x, e, id=f"{x.name}-{e.name}") for x in EXERCISES for e in edits_of(x)],
)
def test_edit_of_the_solution(exercise, edit, source):
    done = check(exercise, source(edited(exercise.solution.read_text(), edit)))
    if edit.getboolean("passes"):
        assert done.returncode == 0, done.stdout + done.stderr
    else:
        assert done.returncode in (1, 3) or "nvcc" in edit["says"], done.stdout + done.stderr
        assert done.stdout.startswith("FAIL")
        assert edit["says"] in " ".join(done.stdout.split()), done.stdout


@pytest.mark.parametrize(("n", "outcomes"), [(100, 2), (1500, 2), (3000, 6)])
def test_uneven_keeps_its_false_failure_rate(n, outcomes):
    def rejected(count):
        rest = [1 + i % (outcomes - 1) for i in range(n - count)]
        return uneven([0] * count + rest, range(outcomes)) is not None

    counts = [count for count in range(n + 1) if rejected(count)]
    chance = stats.binom.pmf(counts, n, 1 / outcomes).sum() * outcomes
    assert 1e-14 < chance < 1e-10  # and so not needlessly blunt either
    assert uneven(random.Random(1).choices(range(outcomes), k=n), range(outcomes)) is None


def test_a_missing_barrier_fails_whatever_the_schedule():
    starter = ROOT / "chapter08/exercises/block_reverse/starter.cu"
    for seed in range(1, 4):
        assert warpbook("check", "block_reverse", "--file", starter, "--seed", seed).returncode == 3
