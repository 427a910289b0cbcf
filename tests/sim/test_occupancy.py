"""The occupancy functions, for the simulated device."""

import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, warpbook


@pytest.mark.nvcc
def test_occupancy_equals_nvidias_calculator(source):
    header = Path(shutil.which("nvcc")).resolve().parent.parent / "include/cuda_occupancy.h"
    # The toolkit's whole folder would hide the simulator's headers.
    folder = source(f'#include "{header}"\n', "cuda_occupancy.h").parent
    done = warpbook("run", ROOT / "tests/sim/occupancy_sweep.cu", "-I", folder)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"0 wrong of \d{5}\n", done.stdout)


def test_occupancy_of_known_cases(source):
    program = source("""__global__ void k() {}
        void show(int threads, int bytes) { int blocks;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k, threads, bytes);
            printf("%d ", blocks); }
        int main() {
            show(32, 0); show(65, 0); show(1025, 0); show(32, 6144); show(32, 6600);
            show(32, 49153);
            cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
            show(32, 65536);
            cudaFuncSetAttribute(k, cudaFuncAttributePreferredSharedMemoryCarveout, 25);
            show(32, 7168); }""")
    # 6,600 bytes and the reserved 1,024 are rounded up to 7,680, which fit 21 times in 164 KiB.
    # A quarter of that is rounded up to 64 KiB.
    assert warpbook("run", program).stdout.split() == ["32", "21", "0", "23", "21", "0", "2", "8"]
