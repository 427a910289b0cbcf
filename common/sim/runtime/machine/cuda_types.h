// CUDA's API, as the programs of this build's engine see it.
#pragma once

#ifdef WARPBOOK_PTX
#pragma GCC visibility push(default)
#include <cuda_runtime_api.h>
#pragma GCC visibility pop
#else
#define WARPBOOK_BUILTIN  // threadIdx and its kin are writable here
#include "cuda_runtime.h"
#endif

#include "warpbook/fragments.h"
#include "warpbook/runtime.h"
