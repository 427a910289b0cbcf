"""Tensor, error checking and comparison."""

from support import PROGRAMS, warpbook

EXPECTED = {
    "clone": "(3, 2) [0, 0, 3, 4, 5, 1] (3, 2) [1, 2, 3, 4, 5, 6] ok",
    "move": "(2,) [1, 1] (0,) [] ok",
    "frees": "held freed ok",
    "wrong count": "3 values do not fill shape (2, 2)",
    "too large": "shape (1073741824, 1048576) failed: out of memory (cudaErrorMemoryAllocation)",
    "after a failure": "(1,) [1] ok",
    "macro": "cudaSetDevice(-1) failed: invalid device ordinal",
    "null buffer": "out is null",
    "unequal": "x: element 1 is 2, but the reference has 3 (2 of 3 are wrong)",
    "short": "x: 1 elements, but the reference has 2",
    "nan": "element 0 is nan",
    "both nan": "element 0 is nan",
    "expected nan": "ok",
    "infinity": "element 0 is 1, but the reference has inf",
    "near": "ok",
    "not near": "element 0 is 102",
    "wide integers": "element 0 is 9223372036854775807",
    "unwritten nan": "element 0 was never written",
    "unwritten int": "element 0 was never written",
    "added to poison": "but the reference has 1",
    "refused launch": "launching x failed: invalid",
}


def test_tensor_and_compare(device):
    done = warpbook("run", "--device", device, PROGRAMS / "tensor_and_compare.cu")
    assert done.returncode == 0, done.stderr
    results = dict(line.split(": ", 1) for line in done.stdout.splitlines())
    assert results.keys() == EXPECTED.keys()
    for name, words in EXPECTED.items():
        assert words in results[name], name
