"""Chooses a device, and runs a program on it."""

DEFAULT_MEMORY_MIB = 2048
ENGINES = ("auto", "source", "ptx")
