"""Spoilt PTX is either decoded or refused in words. It never crashes the engine."""

import json
import re

import pytest
from hypothesis import strategies as st
from support import ROOT, examples, run

from warpbook._build.program import Program
from warpbook._build.ptx import PtxBuild

pytestmark = pytest.mark.nvcc

FOLDER = ROOT / "tests/sim/fuzz"
SEED = (FOLDER / "seed.ptx").read_text()
PIECES = re.findall(r"[.%]?\w+|.", SEED, re.DOTALL)
ODD_PIECES = ["", "-1", "4294967296", "9" * 30, '"', "/*", "\xff", "{" * 5000, ".b128", ".v8"]


def refusals(modules, folder):
    """What the engine says of each module, or None if it takes it."""
    (folder / "modules").write_text("\0".join(modules))
    loader = PtxBuild(Program((FOLDER / "load_each.cu",))).cached()
    output = run(loader, folder / "modules").stdout
    endings = re.findall(r"(.*?)^status (\S+)\n", output, re.DOTALL | re.MULTILINE)
    for module, (said, status) in zip(modules, endings, strict=True):
        refusal = re.search(r'"cause":"unsupported","feature":("(?:\\.|[^"])+")', said)
        assert status == ("1" if refusal else "0"), f"{said}\n{module}"
        yield json.loads(refusal[1]) if refusal else None


def spoilt(changes):
    pieces = PIECES.copy()
    for place, piece in changes:
        pieces[place] = piece
    return "".join(pieces)


def test_spoilt_ptx_is_decoded_or_refused(tmp_path):
    change = st.tuples(st.integers(1, len(PIECES) - 1), st.sampled_from(PIECES + ODD_PIECES * 20))
    modules = examples(st.lists(change, min_size=1, max_size=3).map(spoilt), count=500)
    modules += [SEED[:end] for end in range(10, len(SEED), 37)]
    verdicts = list(refusals(modules, tmp_path))
    assert 50 < verdicts.count(None) < len(modules) - 50


def test_a_refusal_names_its_cause(tmp_path):
    changes = {
        ("", ""): None,
        (".address_size 64", ".address_size 32"): "line 3 has `32` where it needs `64`",
        ("bra again", "bra nowhere"): "`nowhere`, which is no label",
        (".const .align", ".novel .align"): ".novel",
        ("all threads */", ""): "ends where it needs",
    }
    verdicts = refusals([SEED.replace(*change) for change in changes], tmp_path)
    for words, verdict in zip(changes.values(), verdicts, strict=True):
        assert verdict is None if words is None else words in verdict
