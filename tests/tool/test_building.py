"""Precompiled headers, the cache, `--version` and `make clean`."""

import re
import shutil
import tempfile
from pathlib import Path

import pytest
from support import ROOT, run, simulate, warpbook

from warpbook._build.sim import sim_runtime


@pytest.fixture
def build(tmp_path):
    """A build folder of its own, which starts with the simulator alone."""
    cache = tmp_path / 'a "build" folder/cache'
    cache.mkdir(parents=True)
    for file in sim_runtime().parent.glob("*-simulator.so*"):
        shutil.copy(file, cache)
    return cache.parent


def test_headers_are_precompiled_and_change_no_result(source, compiler, build):
    header = "__global__ void k(int* p) {\n__shared__ int s; s = 0; p[s + OFFSET] = 1; }\n"
    body = '#include "k.h"\nint main() { int* p; cudaMalloc(&p, 4);\nk<<<1, 1>>>(p); }\n'

    def report(text, *flags):
        done = simulate(source(text), "--profile", *flags, CXX=compiler, WARPBOOK_BUILD_DIR=build)
        return done.report or done.stderr

    source(header, "k.h")
    first, second, third = (report(f"{body}int edit_{k};", "-DOFFSET=1") for k in range(3))
    assert len(list(build.glob("cache/*.pch"))) == 1
    assert first == second == third
    assert [(Path(x["file"]).name, x["line"]) for x in third["findings"]] == [("k.h", 2)]
    assert third["launches"][0]["line"] == 3

    assert re.search(r"program.cu:4:\d+: error: .*oops", report(f"{body}oops x;", "-DOFFSET=1"))
    assert report(body, "-DOFFSET=0")["findings"] == []
    source(header.replace("+ OFFSET", ""), "k.h")
    assert report(body, "-DOFFSET=1")["findings"] == []
    assert "vector" in report(f"{body}std::vector<int> never_included;", "--engine=source")


def test_a_header_may_leave_a_bracket_open(source, build):
    source("namespace left_open {", "open.h")
    for k in range(2):
        program = source(f'#include "open.h"\n}} int main() {{ return {k}; }}')
        assert warpbook("run", program, WARPBOOK_BUILD_DIR=build).returncode == k


def test_version():
    assert re.fullmatch(r"warpbook \d+\.\d+\.\d+\n", warpbook("--version").stdout)


def test_clean_deletes_only_what_was_built():
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("cache/a.o", "drivers/x/driver.cu", "notes.txt"):
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).touch()
        assert run("make", "clean", cwd=ROOT, WARPBOOK_BUILD_DIR=scratch).returncode == 0
        assert [path.name for path in Path(scratch).iterdir()] == ["notes.txt"]
