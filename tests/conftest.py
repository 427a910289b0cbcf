import shutil

import pytest
from hypothesis import settings
from support import copy_workbook, run

from warpbook._run.devices import NoGpuError, working_gpu

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _sandbox_starts():
    command = ("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true")
    return shutil.which("bwrap") is not None and run(*command).returncode == 0


def pytest_runtest_setup(item):
    if item.get_closest_marker("nvcc") and shutil.which("nvcc") is None:
        pytest.skip("needs the CUDA Toolkit")
    if item.get_closest_marker("sandbox") and not _sandbox_starts():
        pytest.skip("needs a bubblewrap that can start")
    if item.get_closest_marker("gpu"):
        try:
            working_gpu()
        except NoGpuError as error:
            pytest.skip(f"needs a GPU: {error.reason}")


@pytest.fixture(scope="session", params=["g++", "clang++"])
def compiler(request):
    if shutil.which(request.param) is None:
        pytest.skip(f"needs {request.param}")
    return request.param


@pytest.fixture(params=["sim", pytest.param("gpu", marks=pytest.mark.gpu)])
def device(request):
    return request.param


@pytest.fixture
def workbook(tmp_path):
    """A copy to edit freely, in a path with a space."""
    return copy_workbook(tmp_path / "my workbook")


@pytest.fixture
def source(tmp_path):
    """Writes a file, and gives its path."""

    def write(text, name="program.cu"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write
