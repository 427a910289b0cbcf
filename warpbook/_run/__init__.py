"""Chooses a device, and runs a program on it."""
