"""Breaks each kernel in turn. A lab that still passed would not be checking that kernel."""

import re

import pytest
from support import ROOT, warpbook

from warpbook._translate.functions import find_device_functions
from warpbook._translate.source import Source

# Each file with kernels, and the lab that must notice.
FILES = {path: path.name[:2] for path in sorted(ROOT.glob("chapter08/[0-9]*.cu"))}
LIBRARY = {"fill": "05", "multivariate_normal": "07", "scan": "08", "cdf_table": "08"}
FILES |= {ROOT / f"common/lab/{name}.cuh": lab for name, lab in LIBRARY.items()}


def kernels_in(path):
    source = Source(path.read_text())
    for kernel in find_device_functions(source):
        if kernel.is_kernel:
            body = slice(source.tokens[kernel.body[0]].start, source.tokens[kernel.body[-1]].end)
            head = source.one_line(range(kernel.head.start, kernel.body.start))
            yield pytest.param(path, head, body, id=kernel.name)


def test_no_library_kernel_is_left_out():
    headers = (ROOT / "common/lab").glob("*.cuh")
    assert {path.stem for path in headers if "__global__" in path.read_text()} == set(LIBRARY)


def empty_body(_head, _body):
    return "{}"


def index_off_by_one(head, body):
    """Moves every access to the kernel's output, its first parameter, up by one element."""
    output = re.search(r"\([\w\s:]+\*\s*(\w+)", head)[1]
    return f"{{ ++{output}; {body[1:]}"


@pytest.mark.parametrize("damage", [empty_body, index_off_by_one])
@pytest.mark.parametrize(("path", "head", "body"), [k for path in FILES for k in kernels_in(path)])
def test_a_broken_kernel_fails_its_lab(workbook, path, head, body, damage):
    text = path.read_text()
    broken = text[: body.start] + damage(head, text[body]) + text[body.stop :]
    (workbook / path.relative_to(ROOT)).write_text(broken)
    done = warpbook("labs", FILES[path], "--device=sim", root=workbook)
    assert done.returncode in (1, 3), done.stdout + done.stderr  # 2 would be a compile error
    assert "FAIL" in done.stdout
