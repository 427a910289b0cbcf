"""`warpbook toolkit`: installs NVIDIA's own packages of nvcc, with no need for root or a GPU."""

import ctypes.util
import shutil
import sys
import tempfile
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from warpbook._build.toolkit import find_nvcc, nvcc_at, toolkit_dir
from warpbook._errors import Status, UserError
from warpbook._paths import build_dir, shown
from warpbook._process import Limits, run_process

_VERSION = "13.0.*"
_TO_COMPILE = ["nvcc", "cccl", "cudart", "curand"]  # the last for its headers, which kernels use
_FOR_A_GPU = ["cufft"]  # which the library uses there


def _install(parts: list[str], scratch: Path) -> Path:
    """Gives the toolkit's root, laid out as nvcc expects."""
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-user"]
    pip += ["--only-binary=:all:", "--target", str(scratch)]
    requirement = f"cuda-toolkit[{','.join(parts)}]=={_VERSION}"
    quiet = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_REQUIRE_VIRTUALENV": "0"}
    if run_process([*pip, requirement], Limits(), quiet).code != 0:
        raise UserError("pip could not install nvcc, and says why above. It needs a network, once.")
    root = scratch / "nvidia" / "cu13"
    if nvcc_at(root / "bin" / "nvcc") is None:
        raise UserError(f"pip installed {requirement}, but its nvcc does not start on this machine")
    # A wheel holds no links, and the linker looks for these names.
    (root / "lib64").symlink_to("lib")
    for library in root.glob("lib/*.so.*"):
        if not (plain := library.with_name(f"{library.name.partition('.')[0]}.so")).exists():
            plain.symlink_to(library.name)
    return root


def toolkit_command(_: Namespace) -> Status:
    folder, has_driver = toolkit_dir(), ctypes.util.find_library("cuda") is not None
    is_whole = (folder / "include" / ("cufft.h" if has_driver else "curand.h")).exists()
    if nvcc_at(folder / "bin" / "nvcc") is None or not is_whole:
        if find_spec("pip") is None:
            raise UserError("this needs pip (on Debian or Ubuntu: sudo apt install python3-pip)")
        build_dir().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".toolkit-", dir=build_dir()) as scratch:
            root = _install(_TO_COMPILE + _FOR_A_GPU * has_driver, Path(scratch))
            shutil.rmtree(folder, ignore_errors=True)
            root.rename(folder)
    print(f"nvcc is in {shown(folder)}. `make clean` leaves it; to remove it, delete that folder.")
    if (nvcc := find_nvcc()) is not None and not nvcc.is_ours:
        print(f"While {nvcc.path} is on the PATH, that one is used instead.")
    return Status.OK
