// Where the running thread is.
#pragma once

#include "vector_types.h"

// Programs see these as const. The runtime rewrites them whenever it switches threads.
#ifndef WARPBOOK_BUILTIN
#define WARPBOOK_BUILTIN const
#endif

#pragma GCC visibility push(default)
extern WARPBOOK_BUILTIN uint3 threadIdx;
extern WARPBOOK_BUILTIN uint3 blockIdx;
extern WARPBOOK_BUILTIN dim3 blockDim;
extern WARPBOOK_BUILTIN dim3 gridDim;
#pragma GCC visibility pop

constexpr int warpSize = 32;
