"""The PTX engine's tests and lint need nvcc, or at least its headers."""

from argparse import Namespace

from warpbook._build.toolkit import find_nvcc
from warpbook._cli.toolkit import toolkit_command


def install_nvcc_if_absent() -> None:
    if find_nvcc() is None:
        toolkit_command(Namespace())
        find_nvcc.cache_clear()
