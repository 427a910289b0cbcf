// CUDA's keywords.
#pragma once

#ifdef __clang_analyzer__
// clang-tidy reads the code as plain C++, with no translator before it.
#define __global__
#define __device__
#define __host__
#define __shared__ thread_local
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __noinline__
#else
// These pass through the preprocessor unchanged, for the translator to rewrite.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifndef __clang__
#define __builtin_assume(condition) static_cast<void>(sizeof(!(condition)))
#endif
#define CUDARTAPI
#define CUDART_CB

// Inlined even at -O0, so that a finding, and a step in gdb, land on the caller's line.
#define WARPBOOK_INLINE inline __attribute__((always_inline, artificial))
// For what runs here and not under nvcc. The tool reads the compiler's warning at each use.
#define WARPBOOK_NVCC_REFUSES(what) __attribute__((deprecated("nvcc refuses " what)))
// For the simulator's own code, whose accesses are not the program's.
#define WARPBOOK_UNCHECKED __attribute__((no_sanitize("thread", "alignment")))
