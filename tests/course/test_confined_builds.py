"""Compilers that run side by side on the files of one answer."""

import os
import pwd
from argparse import Namespace
from pathlib import Path

import pytest
from support import run

from warpbook._build.program import Program
from warpbook._build.ptx import PtxBuild, ptx_runtime
from warpbook._build.toolkit import required_nvcc, toolkit_dir
from warpbook._course.confined import ConfinedTools, in_scratch_folder
from warpbook._course.preflight import working_sandbox
from warpbook._course.sandbox import Job, Sandbox
from warpbook._course.watchdog import Allowance

FILES = {
    "say.cu": '__global__ void say() { printf("said"); }',
    "main.cu": "__global__ void say(); int main() { say<<<1, 1>>>(); cudaDeviceSynchronize(); }",
}


@pytest.mark.nvcc
@pytest.mark.sandbox
@pytest.mark.slow
def test_each_nvcc_has_its_own_folder_for_temporary_files():
    """Two that share one take the same names only now and then, so a build alone shows nothing."""
    folders = []

    class Watched(ConfinedTools):
        def run(self, command, source=b""):
            folders.extend(word for word in command if word.startswith("TMPDIR="))
            return super().run(command, source)

    sandbox = working_sandbox(Namespace(user=None, no_sandbox=False), [])
    reads = (ptx_runtime(), *[toolkit_dir()] * required_nvcc().is_ours)
    with in_scratch_folder() as folder:
        for name, text in FILES.items():
            Path(name).write_text(f"#include <cstdio>\n{text}\n")
        program = Program(tuple(map(Path, FILES)))
        PtxBuild(program, Watched(sandbox, folder, reads)).write(folder / "whole")
        assert run(folder / "whole").stdout == "said"
    assert len(set(folders)) == len(FILES)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can run a job as another user")
def test_a_file_may_vanish_while_its_folder_is_handed_to_the_user(tmp_path, monkeypatch):
    temporary, chown = tmp_path / "temporary", os.chown
    temporary.touch()

    def chown_as_another_compiler_ends(path, *owner, **options):
        if path == temporary:
            temporary.unlink()
        chown(path, *owner, **options)

    monkeypatch.setattr(os, "chown", chown_as_another_compiler_ends)
    sandbox = Sandbox(False, (), (), pwd.getpwnam("nobody"))
    allowance = Allowance(cpu_seconds=5, memory_mib=100, file_mib=1)
    ended = sandbox.run(Job(["echo", "ran"], allowance, Path("/"), writes=[tmp_path]))
    assert (ended.stdout, temporary.exists()) == ("ran\n", False)
