"""Builds, runs and checks CUDA programs. The command line is the interface; see `--help`."""
