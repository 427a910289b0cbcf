"""What cannot change a result is a warning, what only looks like it is an error; and --ignore."""

import re
from pathlib import Path

import pytest
from support import simulate, warpbook
from test_corpus import KINDS

from warpbook._report import silencing
from warpbook._report.locations import Location
from warpbook._report.source_shapes import is_only_a_peek, may_steer

PROGRAM = Path(__file__).with_name("harmless.cu")


def marked(pattern):
    """A mark on a line of its own is for the next line."""
    return {
        mark[1]: (*mark.groups()[1:], number + text.lstrip().startswith("//"))
        for number, text in enumerate(PROGRAM.read_text().splitlines(), 1)
        for mark in re.finditer(pattern, text)
    }


HARMLESS = marked(r"HARMLESS: (\w+)")
BUGS = marked(r"PLANTED BUG: (\w+) ([\w-]+)")
FIRST_RESULT = {"same_value": 1, "same_value_each_round": 3, "peek_at_stock": 10}
FIRST_RESULT |= {"peek_at_record": 63, "spare_lanes": 8}


@pytest.mark.parametrize("case", HARMLESS)
def test_harmless_gets_a_warning(case, compiler):
    done = simulate(PROGRAM, "--", case, CXX=compiler)
    assert done.returncode == 0, done.stderr
    (warning,) = done.report["warnings"]
    assert (warning["line"],) == HARMLESS[case]
    assert done.stdout.split()[-1] == str(FIRST_RESULT.get(case, 0))


@pytest.mark.parametrize("case", BUGS)
def test_its_neighbour_is_an_error(case, compiler):
    done = simulate(PROGRAM, "--", case, CXX=compiler)
    assert done.returncode == 3, done.stderr
    assert BUGS[case] in [(found["kind"], found["line"]) for found in done.report["findings"]]


def lines_of(tmp_path, body):
    """The first line of a kernel's body, and the line of its first atomic."""
    file = tmp_path / "kernel.cu"
    file.write_text(f"__global__ void kernel() {{\n    {body}\n}}\n".replace("|>", "\n    "))
    return Location(file, 2), Location(file, 2 + body.partition("atomic")[0].count("|>"))


@pytest.mark.parametrize(
    ("body", "is_peek"),
    [
        ("if (*left > 0 && atomicSub(left, 1) > 0) win();", True),
        ("if (seen[v] == 0) { |> if (atomicExch(&seen[v], 1) == 0) push(v); |> }", True),
        ("if (x <= *best) return; |> atomicMax(best, x);", True),
        ("if (x > *best) { |> atomicMax(best, x);  // and no more |> }", True),
        ("if (!*flag) atomicExch(flag, 1);", True),
        ("if (*left > 0) atomicSub(left, 1);", False),
        ("if (*left > 0) { win(); if (atomicSub(left, 1) > 0) log(); }", False),
        ("if (x > *best) atomicExch(best, x);", False),
        ("if (!seen[v]) { |> atomicOr(&seen[v], 1); |> push(v); |> }", False),
        ("if (x > *best) atomicMax(best, x); |> else lose();", False),
        ("int i = *n; |> if (atomicAdd(n, 1) < 9) out[i] = 1;", False),
        ("out[t] = *n; |> if (atomicAdd(n, 1) < 9) win();", False),
    ],
)
def test_a_peek_leaves_the_decision_to_the_atomic(tmp_path, body, is_peek):
    assert is_only_a_peek(*lines_of(tmp_path, body)) == is_peek


@pytest.mark.parametrize(
    ("body", "steers"),
    [
        ("if (i < n * m) out[i] = 2 * in[i];", False),
        ("for (int k = 0; k < n; ++k) sum += in[k]; |> if (i < n) out[i] = sum;", False),
        ("if (in[i] > 0) count();", True),
        ("if (i < n && |> *in > 0) count();", True),
        ("if (limit > 0) count();", True),
        ("float x = in[i]; |> float y = x * x; |> while (y > 1) count();", True),
        ("const float x{in[i]}; |> if (x > 1) count();", True),
        ("return in[i];", True),
    ],
)
def test_garbage_that_may_decide_a_branch_matters(tmp_path, body, steers):
    assert may_steer(lines_of(tmp_path, body)[0], "limit") == steers


RACE_LINE = BUGS["one_value_differs"][1]


@pytest.mark.parametrize(
    ("what", "silenced"),
    [
        ("race", 1),
        (f"{RACE_LINE}", 1),
        (f"race@harmless.cu:{RACE_LINE}", 1),
        (f"{RACE_LINE + 1}", 0),
        (f"misaligned@{RACE_LINE}", 0),
    ],
)
def test_ignore_silences_by_kind_or_line(what, silenced):
    done = simulate(PROGRAM, "--ignore", what, "--", "one_value_differs")
    assert done.returncode == done.report["status"] == (0 if silenced else 3)
    assert (len(done.report["silenced"]), len(done.report["findings"])) == (silenced, 1 - silenced)
    assert f"--ignore silenced {silenced} finding" in done.stderr
    assert ("error: race" in done.stderr) != silenced


@pytest.mark.parametrize(
    ("what", "words"),
    [("races", "Did you mean `race`?"), ("0", "nor a line"), ("gone.cu:3", "no file gone.cu")],
)
def test_ignore_refuses_what_it_does_not_know(what, words):
    done = warpbook("run", PROGRAM, "--ignore", what)
    assert done.returncode == 2
    assert words in done.stderr


def test_every_kind_can_be_ignored_but_not_in_an_exercise():
    assert set(silencing.KINDS) == KINDS | {"warning"}
    done = warpbook("check", "first_kernel", "--ignore", "race")
    assert done.returncode == 2
    assert "--ignore" in done.stderr
