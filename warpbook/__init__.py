"""Builds, runs and checks CUDA programs. See `--help`, and `warpbook.exercise`."""

__version__ = "0.2.0"
