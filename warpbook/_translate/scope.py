"""Names the parts of CUDA that the source engine leaves out."""

import re

from warpbook._errors import BeyondSourceError, CompileError
from warpbook._paths import SIM_HEADERS
from warpbook._translate.functions import DeviceFunction, device_only_tokens
from warpbook._translate.launches import find_launches
from warpbook._translate.rewording import reworded
from warpbook._translate.source import Source, system_files

_HEADERS = {
    r"cublas\w*\.h": "cuBLAS",
    r"curand\w*\.h": "cuRAND",
    r"cufft\w*\.h": "cuFFT",
    r"cu(sparse|solver|dnn|tensor|pti)\w*\.h|npp\w*\.h|nccl\.h|nvrtc\.h|nvml\.h|nvtx3/.*|"
    r"nvToolsExt\.h|cutlass/.*": "NVIDIA's libraries",
    r"thrust/.*": "Thrust",
    r"cub/.*": "CUB",
    r"cuda/.*|cuda_(pipeline|awbarrier)\w*\.h": "libcu++",
    r"cuda_fp[468]\.h": "floating-point types of 8 bits or fewer",
    r"cuda_(e?gl|vdpau|d3d\d+)_interop\.h": "graphics interoperability",
    r"(cuda_)?(texture|surface)_\w+\.h": "textures and surfaces",
    r"cooperative_groups/.*": "this part of cooperative groups",
}

_NAMES = {
    r"tex(ture|[123]D\w*)|surf(ace|[123]D\w*)|cuda\w*(Texture|Surface|Array|Channel|Resource)\w*": (
        "textures and surfaces"
    ),
    r"cudaGraphics\w*": "graphics interoperability",
    r"cudaGraph\w*|cuda\w*Capture\w*": "CUDA graphs",
    r"cudaLaunchCooperative\w*": "cooperative launches",
    r"cuda\w*Peer\w*|cudaIpc\w*": "several GPUs or processes",
    r"cudaMemPool\w*": "memory pools",
    r"invoke_one\w*|memcpy_async|(reduce|(in|ex)clusive_scan)_(store|update)\w*": (
        "this part of cooperative groups"
    ),
    r"__cluster_dims__|this_cluster|cluster_group": "thread block clusters",
    r"CU(device|context|module|function|result|stream)\w*|cu(Init|Ctx|Device|Mem|Module)\w*": (
        "the driver API"
    ),
    r"experimental|bmma_sync": "WMMA on 4-bit and 1-bit integers",
    r"__(shfl(_up|_down|_xor)?|ballot|any|all)": (
        "warp functions without _sync, which current GPUs have dropped too"
    ),
}

# Advice, by the compiler's message.
_SLIPS = {
    r"#include nested (depth|too deeply)": (
        "some headers include each other without end: begin each with #pragma once"
    ),
    r"undefined (reference to .|symbol: )omp_": 'for OpenMP, set CXX="g++ -fopenmp"',
    r"error: (no match for 'operator|invalid operands).*\b(uint3|dim3)": (
        "threadIdx, blockIdx, blockDim and gridDim each have an x, a y and a z: is `.x` missing?"
    ),
    r"error: .*'(__)?half2?'(?: was not| does not name| has not)|unknown type name '(__)?half2?'": (
        "half needs #include <cuda_fp16.h>"
    ),
    r"error: (operands to '\?:' have different types|conditional expression is ambiguous).*half": (
        "both sides of ?: must be halves: write half(0)"
    ),
    r"(row|col)_major' does not refer|error: expected primary-expression.*\n.*_matrix_sync": (
        "a fragment's type takes wmma::row_major, but a load or store wmma::mem_row_major"
    ),
    r"union member .* with non-trivial|variant field .* has a non-trivial": (
        "the source engine cannot copy a union that holds a vector type or a half: copy its member"
    ),
    r"error: (.*thread_block_tile<(64|128|256|512)|.*\n.*thread_block_tile<(64|128|256|512))": (
        "the source engine does not support shuffles, votes or reductions "
        "in a tile larger than a warp"
    ),
    r"error: no matching function for call to 'atomic": (
        "an atomic takes an address, as in atomicAdd(&counts[k], 1), of a type that has atomics"
    ),
    r"error: no matching function for call to '(min|max)\b": (
        "min and max need two arguments of one type, here as under nvcc: cast one"
    ),
}

# Our types, by the names that programs know. GCC may write `<format>`, and its value further on.
_STAND_INS = {
    rf"(warpbook::detail::)?Float16{pair}<(?=.*Format::{form})[\w:]*(format|{form})>": name + two
    for form, name in (("fp16", "half"), ("bf16", "__nv_bfloat16"))
    for pair, two in (("", ""), ("Pair", "2"))
}

_MISSING_HEADER = re.compile(r"fatal error: '?([^':\s]+)'?(?:: No such file| file not found)")
_FAILING_SYSTEM_HEADER = re.compile(r"/include/([\w/.]+):\d")
_UNKNOWN_NAME = re.compile(
    r"error: (?:'(\w+)' (?:was not declared|does not name|has not been|is not a member)"
    r"|(?:use of undeclared identifier|unknown type name|no (?:template|member) named) '(\w+)')"
)


def _look_up(table: dict[str, str], name: str) -> str | None:
    return next((what for pattern, what in table.items() if re.fullmatch(pattern, name)), None)


def beyond_source(source: Source, index: int, feature: str) -> BeyondSourceError:
    error = source.error(index, f"the source engine does not support {feature}.")
    return BeyondSourceError(str(error), feature)


def refuse_unsupported(source: Source, functions: list[DeviceFunction]) -> None:
    """Refuses what the host's compiler might accept, with another meaning."""
    launches = set(find_launches(source))
    for index in device_only_tokens(functions):
        feature = None
        if source[index] in ("asm", "__asm", "__asm__"):
            feature = "inline PTX"
        elif index in launches:
            feature = "launches from device code (dynamic parallelism)"
        if feature is not None:
            raise beyond_source(source, index, feature)


def _lacking(feature: str, name: str, messages: str = "") -> BeyondSourceError:
    verdict = f"warpbook: the source engine does not support {feature} ({name})."
    return BeyondSourceError(f"{messages}\n{verdict}".lstrip(), feature)


def refuse_library_headers(text: str) -> None:
    """Some systems install NVIDIA's headers where any compiler finds them."""
    for file in dict.fromkeys(system_files(text)):
        header = file.rpartition("/include/")[2]
        feature = _look_up(_HEADERS, header)
        if feature is not None and not (SIM_HEADERS / header).exists():
            raise _lacking(feature, header)


def explain_compile_error(messages: str) -> CompileError:
    """Adds the name of the missing feature, if that is what the compiler stumbled over."""
    for pattern, name in _STAND_INS.items():
        messages = re.sub(pattern, name, messages)
    messages = reworded(messages)
    headers = _MISSING_HEADER.findall(messages) + _FAILING_SYSTEM_HEADER.findall(messages)
    names = [gcc or clang for gcc, clang in _UNKNOWN_NAME.findall(messages)]
    for table, candidates in ((_HEADERS, headers), (_NAMES, names)):
        for name in candidates:
            if (feature := _look_up(table, name)) and not (SIM_HEADERS / name).exists():
                return _lacking(feature, name, messages)
    for symptom, advice in _SLIPS.items():
        if re.search(symptom, messages):
            return CompileError(f"{messages}\nwarpbook: {advice}")
    for name in names:
        if re.match(r"cuda[A-Z]|__[a-z]", name):
            doubt = f"unless {name} is misspelt, the source engine does not support it."
            return BeyondSourceError(f"{messages}\nwarpbook: {doubt}", "")
    return CompileError(messages)
