"""--profile against counts worked out on paper, and against Nsight Compute."""

import csv
import shutil
from pathlib import Path

import pytest
from support import run, simulate

from warpbook._build.gpu import build_for_gpu
from warpbook._build.program import Program
from warpbook._run.devices import working_gpu

PATTERNS = Path(__file__).with_name("access_patterns.cu")

# Load sectors, store sectors, bank conflicts.
COUNTS = {
    "coalesced": (4, 4, 0),
    "offset_by_one": (5, 4, 0),
    "stride_two": (8, 4, 0),
    "stride_of_a_row": (4, 32, 0),
    "reversed": (4, 4, 0),
    "broadcast": (1, 4, 0),
    "four_short_rows": (4, 6, 0),
    "bytes": (1, 1, 0),
    "doubles": (8, 8, 0),
    "wide": (16, 16, 0),
    "three_floats": (36, 36, 0),
    "one_member": (16, 4, 0),
    "half_idle": (2, 2, 0),
    "divergent_loop": (18, 4, 0),
    "repeated_load": (8, 4, 0),
    "shared_row": (4, 4, 0),
    "shared_stride_two": (4, 4, 1),
    "shared_column": (4, 4, 31),
    "shared_padded_column": (4, 4, 0),
    "shared_broadcast": (4, 4, 0),
    "shared_bytes": (1, 1, 0),
    "shared_doubles": (8, 8, 0),
    "shared_doubles_stride_two": (8, 8, 2),
    "shared_wide": (16, 16, 0),
    "shared_wide_stride_two": (16, 16, 4),
}
NSIGHT_DIFFERS = {"repeated_load": (4, 4, 0)}
METRICS = (
    "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
)


def counts(launch):
    keys = ("global_load_sectors", "global_store_sectors", "shared_bank_conflicts")
    return tuple(launch[key] for key in keys)


def test_counts_of_known_patterns(compiler):
    done = simulate(PATTERNS, "--profile", CXX=compiler)
    assert done.returncode == 0, done.stderr
    launches = {launch["kernel"]: launch for launch in done.report["launches"]}
    assert {name: counts(launch) for name, launch in launches.items()} == COUNTS
    assert launches["stride_of_a_row"]["ideal_store_sectors"] == 4
    assert launches["coalesced"]["idle_lane_share"] < 0.01
    assert "32 / 4" in done.stderr


def test_counts_go_to_their_lines_and_survive_long_loops(source, compiler):
    program = source("""__global__ void k(float* out, const float* in) {
        float sum = 0;
        for (int k = 0; k < 20000; ++k)
            sum += in[k % 8 * 64 + threadIdx.x];
        if (threadIdx.x % 32 < 8)
            out[threadIdx.x * 8] = sum;
        atomicAdd(out + 1, 1);
    }
    int main() {
        float *out, *in;
        cudaMalloc(&out, 4096), cudaMalloc(&in, 4096);
        cudaMemset(out, 0, 4096), cudaMemset(in, 0, 4096);
        k<<<1, 64>>>(out, in);
    }""")
    (launch,) = simulate(program, "--profile", CXX=compiler).report["launches"]
    lines = {line["line"]: line for line in launch["lines"]}
    assert counts(lines[4]) == (2 * 4 * 20000, 0, 0)
    assert counts(lines[6]) == (0, 16, 0)
    assert lines[6]["idle_lane_share"] == 0.75
    assert lines[7]["global_atomic_sectors"] == 2


def test_without_profile_there_are_no_counts():
    done = simulate(PATTERNS)
    assert {counts(launch) for launch in done.report["launches"]} == {(None, None, None)}


@pytest.mark.gpu
def test_nsight_compute_agrees():
    if shutil.which("ncu") is None:
        pytest.skip("needs Nsight Compute")
    executable = build_for_gpu(Program((PATTERNS,)), working_gpu().gpu_architecture)
    done = run("ncu", "--csv", "--clock-control=none", f"--metrics={','.join(METRICS)}", executable)
    measured = {}
    for row in csv.DictReader(line for line in done.stdout.splitlines() if line.startswith('"')):
        kernel = row["Kernel Name"].partition("(")[0]
        measured.setdefault(kernel, {})[row["Metric Name"]] = int(row["Metric Value"])
    by_kernel = {name: tuple(values[m] for m in METRICS) for name, values in measured.items()}
    assert by_kernel == COUNTS | NSIGHT_DIFFERS


def test_declaring_shared_memory_does_not_split_the_warp(source, compiler):
    program = source("""__global__ void copy(int* out) {
            out[threadIdx.x * 8] = 1;
            __shared__ int tile[32];
            tile[threadIdx.x] = 1;
        }
        int main() { int* out; cudaMalloc(&out, 1024); copy<<<1, 32>>>(out); }""")
    (launch,) = simulate(program, "--profile", CXX=compiler).report["launches"]
    assert launch["global_store_sectors"] == 32
    idle_lanes = launch["warp_steps"] * 32 - launch["active_lanes"]
    # In Clang's code the thread that comes first skips one step.
    assert idle_lanes == (1 if compiler == "clang++" else 0)
