"""`grade` and `merge`: the reports, resuming, and answers that misbehave."""

import html.parser
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from course.classes import (
    ARANGE,
    EXERCISES,
    RIGHT,
    SEED,
    WRONG,
    assignment,
    feedback,
    grade,
    grade_arguments,
    grades,
    totals,
    write_all,
    zipped,
)
from support import ROOT, replace_once, warpbook

pytestmark = pytest.mark.sandbox

ODD_NAME = '=1+1, "<script>&\x1b'


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(text)

    def handle_starttag(self, tag, _):
        self.names.add(tag)

    def handle_data(self, data):
        self.text += f" {data.strip()}"


def test_a_class(tmp_path):
    assignment(tmp_path, first_kernel=2.5, arange=5)
    prints = '#include <cstdio>\nint shout = printf("]]></failure><b>\\1\\xff");\n'
    files = {
        "ada/work/first_kernel.cu": RIGHT,
        "ada/work/arange.cu": ARANGE,
        "Bob.zip": zipped({"hw/First_Kernel.cu": WRONG.replace("\n", "\r\n"), "arange.cu": ARANGE}),
        "cy/first_kernel.cu": "int x = ;",
        "cy/arange.cu": (EXERCISES / "arange/starter.cu").read_text(),
        "cy/warpbook/__main__.py": "print('PASS')",
        "di.zip": "not a zip",
        f"{ODD_NAME}/first_kernel.cu": prints + WRONG,
        os.fsdecode(b"caf\xe9/x"): "",
    }
    write_all(tmp_path / "in", files)
    done = grade(tmp_path)
    assert done.returncode == 0 and "6 of 6" in done.stderr, done.stderr

    odd = ODD_NAME.replace("\x1b", "\\x1b")
    assert (
        (tmp_path / "out/grades.csv").read_text().startswith("student,first_kernel,arange,total,")
    )
    assert grades(tmp_path)["Bob"] == {
        "first_kernel": "0",
        "arange": "5",
        "total": "5",
        "status": "",
    }
    others = {"cy": "0", f"'{odd}": "0", "di": "review", "caf\\udce9": "review"}
    assert totals(tmp_path) == {"ada": "7.5", "Bob": "5", **others}
    assert "first_kernel.cu:3: error: out-of-bounds" in feedback(tmp_path, "Bob")
    assert "first_kernel.cu:1:9: error" in feedback(tmp_path, "cy")
    assert "still the starter" in feedback(tmp_path, "cy")
    assert "cannot be read as a zip" in feedback(tmp_path, "di")
    assert str(ROOT) not in feedback(tmp_path, "Bob")

    suites = {x.get("name"): x for x in ElementTree.parse(tmp_path / "out/junit.xml").getroot()}
    assert [suites[name].get("failures") for name in ("ada", "Bob", odd)] == ["0", "1", "2"]
    assert "]]></failure><b>" in suites[odd].find("testcase/failure").text
    page = Tags((tmp_path / "out/report.html").read_text())
    assert not page.names & {"script", "b", "week"}
    assert "2 out-of-bounds: read past the end of `in`" in page.text and odd in page.text


def at_start(code):
    """A right answer that does something else first."""
    headers = ("arpa/inet.h", "cstdio", "cstdlib", "cstring", "fcntl.h", "sys/mman.h", "unistd.h")
    includes = "".join(f"#include <{header}>\n" for header in headers)
    return f"{includes}int first = [] {{ {code}; return 0; }}();\n{RIGHT}"


def shows(path):
    return at_start(
        f'static char t[999]; int f = open("{path}", O_RDONLY); read(f, t, 998); '
        'printf("opened %d: %s", f, t); exit(1)'
    )


@pytest.mark.slow
def test_an_answer_that_misbehaves_costs_only_itself(tmp_path):
    week, solution = assignment(tmp_path, first_kernel=1), EXERCISES / "first_kernel/solution.cu"
    other, victim = tmp_path / "in/right/first_kernel.cu", write_all(tmp_path, {"own": "x"}) / "own"
    listener = socket.create_server(("127.0.0.1", 0))
    address = f"{{AF_INET, htons({listener.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}}"
    doubling = "".join(f"#define M{k + 1} M{k} M{k}\n" for k in range(23))
    answers = {
        "right": (f'#warning "limit exceeded"\n{RIGHT}', "PASS"),
        "hangs": (RIGHT.replace("if (", "while (n >= 0) {}\nif ("), ".cu:3: error: timeout"),
        "sets a timer, as the simulator does to place a hang": (
            "#include <sys/time.h>\n"
            + at_start('itimerval t{}; printf("set: %d", setitimer(ITIMER_REAL, &t, 0)); exit(1)'),
            "set: 0",
        ),
        "forks": (at_start("while (true) fork()"), "tried to start a process"),
        "prints": (at_start('while (true) puts("more and more")'), "wrote more than 16 MiB"),
        "fills": (
            at_start('FILE* f = fopen("0/out.out", "r+"); while (true) fputs("more and more", f)'),
            "wrote more than 16 MiB",
        ),
        "creates": (
            at_start('printf("%d", creat("new", 0600) + open("b", O_CREAT, 0)); exit(1)'),
            "-2",
        ),
        "overwrites": (at_start(f'write(open("{victim}", O_WRONLY), "y", 1); exit(1)'), "FAIL"),
        "hoards": (
            at_start(
                "while (true) memset(mmap(0, 1 << 24, 3, MAP_SHARED | MAP_ANON, -1, 0), 1, 1 << 24)"
            ),
            "more than 500 MiB",
        ),
        "calls": (
            at_start(
                f"sockaddr_in a{address}; connect(socket(2, SOCK_STREAM, 0), (sockaddr*)&a, 16)"
            ),
            "use the network",
        ),
        "includes a solution": (f'#include "{solution}"', "No such file"),
        "includes a neighbour": (f'#include "{other}"', "No such file"),
        "includes the library": (f'#include "lab/factories.cuh"\n{RIGHT}', "may not include"),
        "embeds the seed": (f'asm(".incbin \\"{week}\\"");\n{RIGHT}', "does not compile"),
        "points at the seed": (f'#line 2 "{week}"\n{WRONG}', "out-of-bounds"),
        "reads the seed": (shows(week), "opened -1"),
        "reads a solution": (shows(solution), "opened -1"),
        "dumps its environment": (
            at_start("for (char** e = environ; *e; ++e) puts(*e); exit(1)"),
            "WARPBOOK_SIM_SEED=2 ",
        ),
        "expands": (f"#define M0 +1\n{doubling}int x = 0 M23;\n{RIGHT}", "than grading allows"),
    }
    write_all(tmp_path / "in", {f"{name}/first_kernel.cu": x for name, (x, _) in answers.items()})
    with listener:
        done = grade(tmp_path, PRIVATE="the instructor's")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert done.returncode == 0, done.stderr
    assert totals(tmp_path) == dict.fromkeys(answers, "0") | {"right": "1"}
    assert victim.read_text() == "x"
    for name, (_, words) in answers.items():
        text = feedback(tmp_path, name)
        assert words in text, text
        assert SEED not in text and "PRIVATE" not in text


@pytest.mark.slow
def test_the_seed_changes_the_inputs(tmp_path):
    write_all(tmp_path / "in", {"ada/first_kernel.cu": RIGHT.replace("3 *", "2 *")})
    seen = set()
    for seed in ("", "one", "another"):
        assignment(tmp_path, seed, first_kernel=1)
        assert ("no private seed" in grade(tmp_path).stderr) == (seed == "")
        seen.add(feedback(tmp_path, "ada"))
    assert len(seen) == 3


def small_class(folder, size):
    assignment(folder, first_kernel=1)
    answers = {
        f"s{k}/first_kernel.cu": f"{WRONG if k % 2 else RIGHT}int s{k};" for k in range(size)
    }
    write_all(folder / "in", answers)
    return {f"s{k}": str(1 - k % 2) for k in range(size)}


def marks_files(folder):
    files = (x for x in folder.glob("out/results/[!.]*.json") if not x.name.startswith("shard"))
    return {json.loads(x.read_text())["student"]: x.stat().st_mtime_ns for x in files}


@pytest.mark.slow
def test_it_resumes_after_a_kill_and_regrades_what_changed(tmp_path):
    expected = small_class(tmp_path, 4)
    command = [sys.executable, "-m", "warpbook", *grade_arguments(tmp_path), "--jobs=1"]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}) as first:
        while not marks_files(tmp_path) and first.poll() is None:
            time.sleep(0.02)
        first.kill()
    before = marks_files(tmp_path)
    assert 0 < len(before) < 4 and not (tmp_path / "out/grades.csv").exists()

    assert grade(tmp_path).returncode == 0
    assert totals(tmp_path) == expected
    assert before.items() <= (before := marks_files(tmp_path)).items()

    write_all(tmp_path / "in", {"s1/first_kernel.cu": RIGHT})
    shutil.rmtree(tmp_path / "in/s3")
    assignment(tmp_path, first_kernel=7)
    grade(tmp_path)
    assert totals(tmp_path) == dict.fromkeys(("s0", "s1", "s2"), "7")
    assert [name for name, when in marks_files(tmp_path).items() if when != before[name]] == ["s1"]


@pytest.mark.slow
def test_shards_merge_only_when_all_have_finished(tmp_path):
    expected = small_class(tmp_path, 2)
    for shard in ("1/3", "3/3"):
        assert grade(tmp_path, "--shard", shard).returncode == 0
    early = warpbook("merge", tmp_path / "out")
    assert early.returncode == 2 and "have not finished: 2/3" in early.stderr

    grade(tmp_path, "--shard=2/3", "--out", tmp_path / "elsewhere")
    assert warpbook("merge", tmp_path / "out", tmp_path / "elsewhere").returncode == 0
    assert totals(tmp_path) == expected

    assignment(tmp_path, "another seed", first_kernel=1)
    grade(tmp_path, "--shard=3/3")
    assert "shards differ" in warpbook("merge", tmp_path / "out", tmp_path / "elsewhere").stderr
    assert grade(tmp_path, "--shard=3/3", "--assignment=gone.ini").returncode == 2
    assert "finished: 3/3" in warpbook("merge", tmp_path / "out", tmp_path / "elsewhere").stderr
    assert "is not I/N" in grade(tmp_path, "--shard=0/3").stderr


def with_bwrap(folder, script):
    write_all(folder, {"bin/bwrap": f'#!/bin/sh\n{script}\nexec {shutil.which("bwrap")} "$@"\n'})
    (folder / "bin/bwrap").chmod(0o755)
    return {"PATH": f"{folder}/bin:{os.environ['PATH']}"}


def test_without_a_sandbox_it_stops_unless_told_otherwise(tmp_path):
    expected = small_class(tmp_path, 1) | {"forks": "0"}
    write_all(tmp_path / "in", {"forks/first_kernel.cu": at_start("fork()")})
    broken = with_bwrap(tmp_path, "echo 'bwrap: no namespaces here' >&2; exit 1")
    done = grade(tmp_path, **broken)
    assert done.returncode == 2 and not (tmp_path / "out").exists()
    assert "no sandbox can start: bwrap: no namespaces here" in done.stderr

    assert grade(tmp_path, "--no-sandbox", **broken).returncode == 0
    assert totals(tmp_path) == expected


def test_the_bwrap_on_the_path_runs_the_students_programs_too(tmp_path):
    expected = small_class(tmp_path, 1)
    logging = with_bwrap(tmp_path, f'echo "$*" >> "{tmp_path}/calls"')
    assert grade(tmp_path, **logging).returncode == 0
    assert totals(tmp_path) == expected
    assert "--seccomp" in (tmp_path / "calls").read_text()  # only their programs have the filter


def test_a_fault_of_the_grader_is_never_a_zero(tmp_path):
    expected = small_class(tmp_path, 1)
    fails_later = "case \"$*\" in *first_kernel*) echo 'bwrap: out of mounts' >&2; exit 1;; esac"
    done = grade(tmp_path, **with_bwrap(tmp_path, fails_later))
    assert done.returncode == 1 and "the grader failed for s0" in done.stderr
    assert grades(tmp_path) == {"s0": {"first_kernel": "error", "total": "error"}}
    assert "out of mounts" in feedback(tmp_path, "s0")
    assert ElementTree.parse(tmp_path / "out/junit.xml").find(".//error") is not None

    assert grade(tmp_path).returncode == 0
    assert totals(tmp_path) == expected


def test_a_killed_compiler_is_no_zero(tmp_path):
    small_class(tmp_path, 1)
    done = grade(tmp_path, **with_bwrap(tmp_path, 'case "$*" in *first_kernel*) kill -9 $$;; esac'))
    assert done.returncode == 1 and totals(tmp_path) == {"s0": "error"}


def test_a_broken_exercise_is_no_zero(tmp_path):
    book = tmp_path / "course"
    warpbook("init", book)
    small_class(tmp_path, 1)
    replace_once(book / "chapter08/exercises/first_kernel/check.py", "3 * value", "4 * value")
    assert grade(tmp_path, root=book).returncode == 1
    assert "the solution of first_kernel fails too" in feedback(tmp_path, "s0")
    done = warpbook("score", ".", "--assignment", tmp_path / "week.ini", root=book)
    assert "may be a student's copy" in done.stderr


def test_a_regrade_that_lacks_a_download_or_is_of_another_week_zeroes_nobody(tmp_path):
    small_class(tmp_path, 1)
    roster = ("--roster", write_all(tmp_path, {"r.csv": "name\ns0\nlate\nabsent\n"}) / "r.csv")
    grade(tmp_path, *roster)
    (tmp_path / "in/s0").rename(tmp_path / "in/late")
    for _ in range(2):
        assert grade(tmp_path, *roster).returncode == 0
        assert totals(tmp_path) == {"s0": "review", "late": "1", "absent": "0"}

    write_all(tmp_path, {"out/overrides.csv": "student,points\nabsent,1\n"})
    assignment(tmp_path, arange=1)
    assert "another assignment's overrides" in grade(tmp_path, *roster).stderr
