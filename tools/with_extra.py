"""Runs `python -m MODULE ...` with one of pyproject.toml's extras at hand.

    python3 tools/with_extra.py EXTRA MODULE [ARGUMENT ...]

This Python is used if it has the packages already, so that it works offline. Otherwise they are
installed into .venv.
"""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"

_HAS_ALL = """
import importlib.metadata, sys
for name, _, version in (requirement.partition("==") for requirement in sys.argv[1:]):
    assert version in ("", importlib.metadata.version(name))
"""


def requirements(extra: str) -> list[str]:
    # Python 3.10 has no TOML reader, but a TOML list of strings is a Python one too.
    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    match = re.search(rf"^{re.escape(extra)} = (\[.*?\])", text, re.MULTILINE | re.DOTALL)
    if match is None:
        sys.exit(f"pyproject.toml has no extra '{extra}'")
    return list(ast.literal_eval(match[1]))


def has_all(python: str, wanted: list[str]) -> bool:
    command = [python, "-c", _HAS_ALL, *wanted]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def python_with(wanted: list[str]) -> str:
    if has_all(sys.executable, wanted):
        return sys.executable
    python = str(VENV / "bin" / "python")
    if not (VENV / "bin" / "pip").exists() and subprocess.call(
        [sys.executable, "-m", "venv", VENV]
    ):
        sys.exit("Cannot create .venv (on Debian or Ubuntu: sudo apt install python3-venv).")
    if not has_all(python, wanted):
        print(f"Installing {', '.join(wanted)} into .venv", file=sys.stderr)
        if subprocess.call([python, "-m", "pip", "install", "--quiet", *wanted], stdout=sys.stderr):
            sys.exit("The installation failed. It needs a network, once.")
    return python


if __name__ == "__main__":
    interpreter = python_with(requirements(sys.argv[1]))
    os.execv(interpreter, [interpreter, "-m", *sys.argv[2:]])
