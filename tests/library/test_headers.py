"""Where the library's headers are. Users' programs include them by these paths."""

import re

from support import ROOT

LIBRARY = ROOT / "common/lab"

RELEASED = """
    alias_table cdf_table check command_line compare counter_layout distributions factories
    factory_rules file_access files fill fractional generator grid harness host_random io
    permutation philox processes product_shape random repeatable_math sample sampling scan splitmix
    statistics tensor tensor_cores text timing weights xorshift
    backends/capabilities euler/model euler/on_cpu euler/on_cuda
    fractional/embedding fractional/fft_by_passes fractional/on_cpu fractional/on_cuda
    csv/body csv/columns csv/dialect csv/encoding csv/layout csv/margins csv/options csv/rows
    csv/sample
"""


def test_released_headers_keep_their_paths():
    assert [name for name in RELEASED.split() if not (LIBRARY / f"{name}.cuh").is_file()] == []


def test_the_manual_lists_just_the_headers_outside_the_folders():
    listed = re.findall(r"`lab/(\w+\.cuh)`", (ROOT / "docs/library.md").read_text())
    assert set(listed) == {header.name for header in LIBRARY.glob("*.cuh")}


def test_headers_include_each_other_by_relative_paths():
    """A lab builds with no -I, and an exercise's may_include follows these same lines."""
    for header in LIBRARY.rglob("*.cuh"):
        for name in re.findall(r'#include "(.*)"', header.read_text()):
            assert (header.parent / name).is_file(), f"{header} includes {name}"
