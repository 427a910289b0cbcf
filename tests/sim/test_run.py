"""`warpbook run`: its options, its statuses, and the edges of the simulator's scope."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, run, simulate, warpbook

ORDER = """
__global__ void k(int* next, int* order) {
    order[atomicAdd(next, 1)] = blockIdx.x * 8 + threadIdx.x; }
int main() {
    int* data;
    cudaMallocManaged(&data, 33 * sizeof(int));
    data[32] = 0;
    k<<<4, 8>>>(data + 32, data);
    cudaDeviceSynchronize();
    for (int i = 0; i < 32; ++i) printf("%d ", data[i]);
}"""


def test_the_schedule_is_shuffled_seeded_and_repeatable(source):
    program = source(ORDER)
    first, again, other = (warpbook("run", program, "--seed", s).stdout.split() for s in (0, 0, 1))
    in_order = [str(i) for i in range(32)]
    assert sorted(first, key=int) == in_order
    assert first == again
    assert len({tuple(first), tuple(other), tuple(in_order)}) == 3


def test_several_files_headers_and_flags(source, compiler, tmp_path):
    source(
        "#pragma once\nextern __constant__ int factor;\n__device__ int offset();\n"
        "template <class T> __global__ void fill(T* out) { __shared__ T v; v = factor * BASE;\n"
        "*out = v + offset(); }\ninline void launch(int* out) { fill<<<1, 1>>>(out); }\n",
        "my include/fill.cuh",
    )
    files = [
        source(
            '#include "fill.cuh"\nvoid show(int*, const char*);\nint main(int, char** argv) {\n'
            "int* out; int two = 2; cudaMalloc(&out, 4); cudaMemcpyToSymbol(factor, &two, 4);\n"
            "launch(out); show(out, argv[1]); }\n"
        ),
        source("__constant__ int factor;\n__device__ int offset() { return 2; }\n", "more.cu"),
        source(
            '#include <cuda_runtime.h>\nextern "C" int same(int);\n'
            "void show(int* p, const char* s){"
            'int v; cudaMemcpy(&v, p, 4, cudaMemcpyDefault); printf("%s %d", s, same(v)); }\n',
            "show.cpp",
        ),
        source("int same(int new) { return new; }\n", "same.c"),
    ]
    flags = ["-I", tmp_path / "my include", "-DBASE=20", "--", "--an argument"]
    done = warpbook("run", *files, *flags, CXX=compiler)
    assert (done.stdout, done.stderr, done.returncode) == ("--an argument 42", "", 0)


def test_a_fault_in_a_header_or_library_lands_on_the_users_line(source, compiler):
    header = source(
        "#include <utility>\n__global__ void k(int* a) {\nstd::swap(a[0], a[1]); }", "k.h"
    )
    program = source(
        '#include "k.h"\n#include "lab/factories.cuh"\nint main() { auto t = lab::ones<int>({8});\n'
        "k<<<1, 2>>>(t.data());\nlab::zeros_into(t.data(), 9); }"
    )
    race, overrun = simulate(program, CXX=compiler).report["findings"]
    places = [((ROOT / x["file"]).resolve(), x["line"]) for x in (race, race["other"], overrun)]
    assert places == [(header, 3), (header, 3), (program, 5)]
    assert (race["kind"], overrun["kernel"]) == ("race", "fill_kernel")


def test_a_finding_reads_like_a_compiler_error():
    done = simulate("tests/sim/corpus/faulty/guard_off_by_one.cu")
    text = done.stderr
    assert "guard_off_by_one.cu:5: error: out-of-bounds: read past the end of `data`" in text
    assert "5 | if (i <= n) out[i] = in[i];" in text
    assert "thread (100,0,0) of block (0,0,0) reads element 100" in text
    assert "(100 elements of 4 bytes), allocated at tests/sim/corpus/corpus.h:" in text
    assert "in copy<<<1, 128>>>, launched at tests/sim/corpus/faulty/guard_off_by_one.cu:9" in text
    assert done.report["findings"][0]["thread"] == [100, 0, 0]
    assert done.stdout == ""


def test_an_edited_header_is_rebuilt_and_runs_may_overlap(source, tmp_path):
    program = source('#include "value.h"\nint main() { printf("%d", VALUE); }')
    for value in "12":
        source(f"#define VALUE {value}", "value.h")
        with ThreadPoolExecutor() as pool:
            runs = list(pool.map(lambda _: warpbook("run", program), range(3)))
        assert [done.stdout for done in runs] == [value] * 3
    assert {path.name for path in tmp_path.iterdir()} == {"program.cu", "value.h"}


def test_bom_crlf_and_latin1(tmp_path, compiler):
    program = tmp_path / "saved on windows.cu"
    program.write_bytes(
        b"\xef\xbb\xbf// caf\xe9\r\n__global__ void k(int* p) {\r\n  *p = 1; // \xe9\r\n}\r\n"
        b"int main() { k<<<1, 1>>>(0); }\r\n"
    )
    (finding,) = simulate(program, CXX=compiler).report["findings"]
    assert finding["line"] == 3


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("return 5;", 1, "exited with status 5"),
        ("*(volatile int*)8 = 1;", 3, "program.cu:2: error: crash"),
        ('throw "up";', 3, "program.cu:2: error: crash"),
        ("for (volatile int i = 0; i < 1;) {}", 3, "program.cu:2: error: timeout"),
        ("signal(SIGXCPU, SIG_IGN); for (volatile int i = 0; i < 1;) {}", 3, "error: timeout"),
        ("raise(SIGKILL);", 3, "dies of SIGKILL"),
        ("k();", 3, "called like an ordinary function"),
        ("int* p; cudaMalloc(&p, 4); free(p);", 3, "Free it with cudaFree"),
        ("k<<<1, 1>>>();", 0, "ends without waiting"),
        ("k<<<1, 9999>>>(); return cudaGetLastError() != 0;", 1, "warning: a block has 9,999"),
        ("int* p; cudaMalloc(&p, 4); cudaFree(p); cudaFree(p);", 0, "was freed before"),
        ("cudaEvent_t e; float t; cudaEventCreate(&e); cudaEventRecord(e);"
         "cudaEventSynchronize(e); cudaEventElapsedTime(&t, e, e);", 0, "measures the simulator"),
    ],
)  # fmt: skip
def test_how_a_program_ends(source, body, status, words):
    program = source(
        f'#include <csignal>\n__global__ void k() {{ printf("hi"); }} int main() {{ {body} }}'
    )
    done = warpbook("run", program, "--timeout", 1 if "timeout" in words else 60)
    assert done.returncode == status, done.stderr
    assert words in done.stderr
    assert done.stdout == ""


def test_memory_past_the_limit_is_refused(source):
    program = source("""int main() { void *a, *b;
        printf("%d ", cudaMalloc(&a, 6 << 20)); printf("%d ", cudaMalloc(&b, 6 << 20));
        cudaFree(a); printf("%d", cudaMalloc(&b, 6 << 20)); }""")
    done = warpbook("run", program, "--memory", 10)
    assert (done.stdout, done.returncode) == ("0 2 0", 0)
    assert "raise the limit with --memory" in done.stderr


def test_free_memory_is_the_limit_less_what_is_held(source):
    program = source("""void show() { size_t left, total; cudaMemGetInfo(&left, &total);
        printf("%zu/%zu ", left >> 20, total >> 20); }
        int main() { void* a; cudaMalloc(&a, 6 << 20); show(); cudaFree(a); show(); }""")
    assert warpbook("run", program, "--memory", 10).stdout == "4/10 10/10 "


def test_a_million_threads_fit_in_768_mb():
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = ["-m", "warpbook", "run", "bench/simulator/kernels.cu", "--", "vector_add", 2**20]
    done = run(sys.executable, "-c", measure, sys.executable, *command)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout.split()[-1]) < 768 * 1000


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("#include <cublas_v2.h>", "does not support cuBLAS"),
        ("#include <curand_kernel.h>", "does not support cuRAND"),
        ("#include <thrust/sort.h>", "does not support Thrust"),
        ("cudaTextureObject_t image;", "does not support textures"),
        ("texture<float, 2> image;", "does not support textures"),
        (
            "#include <cooperative_groups.h>\nauto p = cooperative_groups::invoke_one(1, 1);",
            "does not support this part of cooperative groups",
        ),
        (
            "__global__ void a() {} void* p = (void*)a; int run = cudaLaunchKernel(p, 1, 1, 0);",
            "held in a void*",
        ),
        ("cudaGraph_t graph;", "does not support CUDA graphs"),
        ("void f() { cudaStreamCopyAttributes(0, 0); }", "cudaStreamCopyAttributes is misspelt"),
        ('__device__ void f() { asm volatile("nop"); }', "does not support inline PTX"),
        ("__global__ void a() {} __global__ void b() { a<<<1, 1>>>(); }", "dynamic parallelism"),
        ("__global__ void a() { __shfl_down(1, 1); }", "without _sync"),
        ("__global__ void a() { __shared__ union { int i; float f; }; }", "unnamed __shared__"),
        ("__global__ void a() { __shared__ int total = 0; }", "cannot have an initialiser"),
        ("__global__ void a() { __shared__ int big[20000]; }", "48 KiB"),
        ("void a() {} void f() { a<<<1, 1>>>(); }", "is not declared __global__"),
        ("__global__ void a(int* p) { *p = rand(); }", "rand() is a host function"),
        ("int f() { return 1; } __global__ void a(int* p) { *p = f(); }", "declare it __device__"),
        (
            "#include <cooperative_groups.h>\n"
            "__global__ void a() { cooperative_groups::this_grid().sync(); }\n"
            "int run = (void([] { a<<<1, 1>>>(); }()), 0);",
            "does not support grid-wide synchronisation",
        ),
        (
            "struct Owner { ~Owner() {} };\n"
            "template <class T> __global__ void a(T, long) {}\n"
            "int run = (void([] { a<<<1, 1>>>(Owner(), 1); }()), 0);",
            "an argument with a destructor in this launch",
        ),
    ],
)
def test_what_is_out_of_scope_is_named(source, compiler, code, words):
    done = warpbook("run", "--engine=source", source(f"{code}\nint main() {{}}\n"), CXX=compiler)
    assert done.returncode == 2
    assert words in done.stderr


def test_names_that_only_look_forbidden_are_fine(source):
    program = source("""int min(int a, int b) { return a < b ? a : b; }
        int scale(int x) { return x; }
        __host__ __device__ constexpr int two() { return 2; }
        __device__ int rand(int& state) { return ++state; }
        __global__ void k(int half) { auto scale = [](int x) { return x; }; int s = 0;
            printf("%d", scale(min(half, two())) + rand(s)); }
        int main() { k<<<1, 1>>>(5); cudaDeviceSynchronize(); }""")
    done = warpbook("run", program)
    assert (done.stdout, done.stderr) == ("3", "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.cu"], "there is no file absent.cu"),
        (["Makefile"], "is not a source file"),
        (["warpbook/_run/probe.cu", "--device", "tpu"], "choose one of auto, gpu, sim"),
        (["warpbook/_run/probe.cu", "--timeout", "nan"], "--timeout"),
        (["warpbook/_run/probe.cu", "--json", "no/such/out.json"], "there is no folder no/such"),
        (["warpbook/_run/probe.cu", "--json", "precious.cu"], "would overwrite precious.cu"),
    ],
)
def test_bad_usage(arguments, words):
    done = warpbook("run", *arguments)
    assert done.returncode == 2
    assert words in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(shutil.which("gdb") is None, reason="needs gdb")
def test_gdb_stops_in_a_chosen_thread_and_at_a_fault(source, compiler, monkeypatch):
    program = source("""__global__ void k(int* out, int n) {
        __shared__ int tile[4];
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        tile[threadIdx.x] = i * n;
        __syncthreads();
        out[i] = tile[threadIdx.x];
    }
    int main() { int* out; cudaMalloc(&out, 28); k<<<2, 4>>>(out, 10); }""")
    script = [
        "break program.cu:6 if blockIdx.x == 0 && threadIdx.x == 2",
        "disable 1",
        "run",
        'printf "seen %d %d %d\\n", i, n, tile[3]',
        "delete 2",
        "enable 1",
        "run",
        "frame function k",
        'printf "faulty %d\\n", i',
    ]
    monkeypatch.setenv("CXX", compiler)
    done = subprocess.run(
        [sys.executable, "-m", "warpbook", "run", "--gdb", program],
        input="\n".join(script),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "seen 2 10 30" in done.stdout, done.stdout + done.stderr
    assert "faulty 7" in done.stdout, done.stdout + done.stderr
