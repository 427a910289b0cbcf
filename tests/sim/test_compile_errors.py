"""An error in code that the translator has rewritten is told in the user's own terms."""

import pytest
from support import warpbook

KERNELS = "__global__ void k(float*, int) {} template <class T> __global__ void any(T*, T) {}"
slow = pytest.mark.sweep


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "void f(float* p) { k<<<1, 1>>>(&p, 1); }",
            "argument 1 of this launch has type float**, but the kernel takes float*: pass",
        ),
        ("__global__ void f() { __shared__ int s[blockDim.x]; s[0] = 0; }", "must be a constant"),
        ("void f(float* p) { any<<<1, 1>>>(p, 1.0); }", "do not fit any: deduced conflicting"),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                ("void f(float* p) { k<<<1, 1>>>(p, p); }", "argument 2 of this launch"),
                ("void f(const float* p) { k<<<1, 1>>>(p, 1); }", "has type const float*, but"),
                ("void f(size_t* p) { k<<<1, 1>>>(p, 1); }", "but the kernel takes float*"),
                ("void f(float* p) { k<<<1, 1>>>(p); }", "argument"),
                ("void f(float* p) { k<<<1, 1, 0, 0, 0>>>(p, 1); }", "a grid and a block"),
                ("__global__ void f(int n) { __shared__ int s[2][n]; }", "extern __shared__"),
            ]
        ),
    ],
)
def test_the_cause_is_one_line(source, compiler, line, words):
    done = warpbook("run", source(f"{KERNELS}\n{line}\nint main() {{}}\n"), CXX=compiler)
    assert done.returncode == 2
    (message,) = done.stderr.splitlines()
    assert "program.cu:2: error: " in message and words in message
    assert "warpbook" not in message.partition(" error: ")[2]


@slow
@pytest.mark.nvcc
def test_a_launch_with_no_block_size_runs_only_as_nvcc_builds_it(source):
    """CUDA's grammar asks for a block size, but nvcc takes a missing one as a single thread."""
    program = source(
        "#include <cstdio>\n"
        '__global__ void k() { printf("%u\\n", blockDim.x); }\n'
        "int main() { k<<<1>>>(); return cudaDeviceSynchronize(); }\n"
    )
    refused = warpbook("run", program, "--engine", "source")
    assert refused.returncode == 2
    assert "takes a grid and a block" in refused.stderr
    ran = warpbook("run", program)
    assert (ran.returncode, ran.stdout) == (0, "1\n")
