"""Challenges: tiers, their labels, and what may not escape the clock."""

import json
import re
import shutil
import sys

import pytest
from course.classes import assignment, write_all
from support import ROOT, copy_workbook, on_a_terminal, replace_once, run, warpbook

from warpbook._exercises.cases import load_cases
from warpbook._exercises.catalogue import all_exercises, find_exercise
from warpbook._exercises.edits import read_edits
from warpbook._exercises.folder import ExerciseError, load_exercise
from warpbook._exercises.progress import best_tiers, record_tier, updating_entry
from warpbook._exercises.stopwatch import Stopwatch, median_run, total_microseconds
from warpbook._exercises.tiers import Standing
from warpbook._predict.measuring import Timing
from warpbook._run.devices import working_gpu

LIMITS = (8, 3, 1.5)
SETTINGS = """[exercise]
version = 2
lab = 20
order = 99
title = Challenge: add seven
tiers = 8 3 1.5
signature = void add_seven(int* out, const int* in, int n);
"""
CHECK = """
from warpbook.exercise import Case, Input, Output, integers

def cases(rng):
    for n in (1, 70, 2**15):
        values = integers(rng, n)
        yield Case({"out": Output("int32", [x + 7 for x in values]), "in": Input("int32", values), "n": n})
"""  # noqa: E501


def answer(blocks=128, threads=256, in_kernel="", on_host="", outside=""):
    return f"""{outside}
__global__ void kernel(int* out, const int* in, int n) {{
    {in_kernel}
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        out[i] = in[i] + 7;
}}
void add_seven(int* out, const int* in, int n) {{
    {on_host}
    kernel<<<{blocks}, {threads}>>>(out, in, n);
}}
"""


TOO_SLOW, BRONZE = answer(1, 32), answer(1, 256)


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    root = copy_workbook(tmp_path_factory.mktemp("challenge") / "my workbook")
    shutil.copy(ROOT / "README.md", root)
    files = {"exercise.ini": SETTINGS, "check.py": CHECK, "task.md": "Add seven."}
    files |= {"starter.cu": TOO_SLOW, "solution.cu": answer()}
    write_all(root / "patterns/exercises/add_seven", files)
    return root


def check(root, *arguments, device="sim"):
    return warpbook("check", "add_seven", "--device", device, *arguments, root=root)


def test_a_handout_of_our_challenges_needs_no_nvcc(tmp_path, no_nvcc):
    done = warpbook("handout", tmp_path / "out", **no_nvcc)
    assert done.returncode == 0, done.stderr
    assert load_exercise(tmp_path / "out/patterns/exercises/summed_area").solution_microseconds


def test_each_lab_of_the_patterns_has_a_challenge():
    patterns = [x for x in all_exercises() if x.part.name == "patterns"]
    assert {x.lab for x in patterns if x.tiers} == {x.lab for x in patterns}
    assert all(x.title.startswith("Challenge: ") == bool(x.tiers) for x in patterns)
    for bronze, silver, gold in (x.tiers for x in patterns if x.tiers):
        assert bronze >= 2 * silver >= 4 * gold >= 6


@pytest.mark.parametrize(
    ("microseconds", "tier"),
    [(5, "gold"), (15, "gold"), (15.1, "silver"), (30, "silver"), (80, "bronze"), (81, "nothing")],
)
def test_a_limit_belongs_to_its_tier(microseconds, tier):
    assert Standing(microseconds, 10, LIMITS).tier == tier


def test_the_measured_time_is_the_median_of_the_last_runs():
    between, launch = Timing((1, 1, 1, 1, 1, 3), 3), (1, 1, 1, 1, 1, 1)
    timings = [Timing(launch, 1), between, between]  # small cases, of which one launches nothing
    for time in (900, 500, 11, 12, 13, 14, 15, 16):
        timings += [between, Timing(launch, time), Timing(launch, 100)]
    assert total_microseconds(median_run(timings)) == 114


@pytest.mark.parametrize("tiers", ["3 2", "2 3 4", "3 2 0.5", "4 3 2 1", "fast", "3 3 2"])
def test_bad_tiers_are_named(tiers, tmp_path):
    folder = shutil.copytree(find_exercise("column_ranges").folder, tmp_path / "mine")
    replace_once(folder / "exercise.ini", "tiers = ", f"tiers = {tiers}\n# ")
    with pytest.raises(ExerciseError, match=f"`tiers` is '{tiers}', but must be three falling"):
        load_exercise(folder)


@pytest.mark.usefixtures("work")
def test_the_list_shows_the_best_tier_and_how_it_was_found():
    def reach(microseconds, gpu=""):
        with updating_entry("column_ranges") as entry:
            record_tier(entry, Standing(microseconds, 10, LIMITS, gpu))
        return re.findall(r"column_ranges .*\[(.*)\]", warpbook("list", "challenges").stdout)

    assert reach(900) == []
    assert reach(20) == ["silver, predicted"]
    assert reach(70) == ["silver, predicted"]
    assert reach(20, "a GPU") == ["silver, measured"]
    assert reach(10) == ["gold, predicted"]

    warpbook("reset", "column_ranges")
    warpbook("hint", "arange")  # so that lab 20 is folded
    assert re.search(r"Lab 20: .*\[gold, predicted\]", on_a_terminal("list", NO_COLOR="1"))
    tiers = {x["name"]: x["tiers"] for x in json.loads(warpbook("list", "--json").stdout)}
    assert tiers["column_ranges"] == {"predicted": "gold", "measured": "silver"}
    assert tiers["arange"] is None


@pytest.mark.parametrize("tiers", ['"gold"', '{"predicted": "tin"}', '{"predicted": []}'])
def test_damaged_tiers_are_set_aside(work, tiers):
    text = f'{{"version": 1, "exercises": {{"column_ranges": {{"tiers": {tiers}}}}}}}'
    (work / "progress.json").write_text(text)
    assert best_tiers() == {}
    assert [x.read_text() for x in work.glob("progress.damaged*")] == [text]


@pytest.mark.nvcc
@pytest.mark.slow
def test_a_student_climbs_from_the_starter_to_a_tier(workbook, work):
    done = check(workbook)
    assert done.returncode == 1
    assert "by its predicted time it is too slow for bronze" in done.stdout
    assert "bound by latency" in done.stdout

    (work / "add_seven.cu").write_text(BRONZE)
    done = check(workbook)
    assert done.returncode == 0, done.stdout
    assert "by its predicted time it earns bronze" in done.stdout
    assert "To try for a better tier" in done.stdout
    entry = json.loads((work / "progress.json").read_text())["exercises"]["add_seven"]
    assert entry == {"solved": True, "tiers": {"predicted": "bronze"}}


@pytest.mark.nvcc
@pytest.mark.parametrize(
    "call",
    [
        "cudaMemcpy(out, in, 4 * n, cudaMemcpyDeviceToDevice);",
        "int* more; cudaMallocManaged(&more, 4);",
        "cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);",
    ],
)
def test_work_that_would_not_be_timed_is_refused_at_its_line(workbook, source, call):
    done = check(workbook, "--file", source(answer(on_host=call, outside="// no cudaMalloc")))
    assert done.returncode == 2
    assert "program.cu:8: error: a challenge times only plain launches" in done.stdout


@pytest.mark.sweep
@pytest.mark.nvcc
@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (answer(in_kernel="if (n > 1000) return;"), 1, "Nothing was written"),
        (answer(in_kernel="if (n > 1000) out[0] = 0;"), 3, "race"),
        (answer(in_kernel="__nanosleep(1);"), 1, "only a GPU can give it a tier"),
        (answer(on_host="static int calls; if (calls++) return;"), 1, "when it is called once"),
        (answer(on_host="cudaMemset(out, 0, 4 * n);"), 0, "earns gold"),
    ],
    ids=["skips the timed case", "races in it", "has no prediction", "keeps state", "memset"],
)
def test_a_fast_answer_must_also_be_right(workbook, source, text, status, words):
    done = check(workbook, "--file", source(text))
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout


@pytest.mark.sweep
@pytest.mark.nvcc
def test_the_solutions_time_follows_its_file(workbook, source, tmp_path):
    copy = shutil.copytree(workbook, tmp_path / "copy")
    assert "earns bronze" in check(copy, "--file", source(BRONZE)).stdout
    (copy / "patterns/exercises/add_seven/solution.cu").write_text(BRONZE)
    assert "earns gold" in check(copy, "--file", source(BRONZE)).stdout

    settings = copy / "patterns/exercises/add_seven/exercise.ini"
    settings.write_text(f"{SETTINGS}solution_microseconds = 0.5\n")
    assert "`solution_microseconds` must be 2" in warpbook("verify", "add_seven", root=copy).stdout


@pytest.mark.sweep
@pytest.mark.nvcc
def test_a_handout_gives_the_same_tiers_without_the_solution(workbook, source, tmp_path):
    assert warpbook("handout", tmp_path / "out", root=workbook).returncode == 0
    assert not list((tmp_path / "out").rglob("solution.cu"))
    ours, theirs = (check(x, "--file", source(BRONZE)).stdout for x in (workbook, tmp_path / "out"))
    assert "earns bronze" in ours
    assert theirs.splitlines()[:8] == ours.splitlines()[:8]  # the lines after those have paths


@pytest.mark.sweep
@pytest.mark.nvcc
@pytest.mark.sandbox
def test_grading_gives_the_points_for_bronze(workbook, tmp_path):
    write_all(tmp_path / "in", {"a/add_seven.cu": BRONZE, "b/add_seven.cu": answer(1, 16)})
    options = "--assignment", assignment(tmp_path, add_seven=4), "--out", tmp_path / "out"
    done = warpbook("grade", tmp_path / "in", *options, root=workbook)
    assert done.returncode == 0, done.stderr
    rows = (tmp_path / "out/grades.csv").read_text().splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["a", "4"], ["b", "0"]]


@pytest.mark.gpu
def test_a_gpu_measures_the_tier_and_checks_the_values_too(workbook, work, source):
    (work / "add_seven.cu").write_text(answer())
    done = check(workbook, device="gpu")
    assert "by its measured time it earns" in done.stdout, done.stdout + done.stderr
    assert re.search(r"predicted [\d.]+ us, measured [\d.]+ us, bound by", done.stdout)
    assert list(best_tiers()["add_seven"]) == ["measured"]

    fails_late = answer(on_host="static int calls; if (++calls > 2) return;")
    done = check(workbook, "--file", source(fails_late), device="gpu")
    assert done.returncode == 1
    assert "The simulator passes it, but not the GPU" in done.stdout


@pytest.mark.gpu
@pytest.mark.parametrize("exercise", [x for x in all_exercises() if x.tiers], ids=lambda x: x.name)
def test_a_solution_is_right_on_a_gpu_and_gets_a_time(exercise):
    timings = Stopwatch(exercise, exercise.solution, working_gpu(), 0).measure(
        load_cases(exercise, 0)
    )
    assert isinstance(timings, list), timings.text
    assert total_microseconds(timings) > 0


@pytest.mark.gpu
def test_the_benchmark_gives_every_right_answer_a_row():
    done = run(sys.executable, "-m", "bench.challenges", "column_ranges")
    assert done.returncode == 0, done.stderr
    edits = [x.name for x in read_edits(find_exercise("column_ranges")) if x.earns is not None]
    timed = re.findall(r"^  (.+?) +[\d.]+ +[\d.]+  \w", done.stdout, re.MULTILINE)
    assert timed == ["the solution", "the starter", *edits]
