"""Builds, runs and checks CUDA programs. See `--help`, and `warpbook.exercise`."""
