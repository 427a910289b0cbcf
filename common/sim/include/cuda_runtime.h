// The simulator's stand-in for CUDA's main header. As under nvcc, every .cu file gets it unasked.
#pragma once

// What NVIDIA's header brings in too, and programs therefore forget to include.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "cuda_runtime_api.h"
#include "device_atomic_functions.h"
#include "device_functions.h"
#include "device_launch_parameters.h"
#include "math_functions.h"
#include "vector_types.h"
#include "warpbook/arithmetic.h"
#include "warpbook/host_pointers.h"
#include "warpbook/launch.h"
#include "warpbook/locals.h"
#include "warpbook/simd_functions.h"
#include "warpbook/typed_api.h"
#include "warpbook/variables.h"
#include "warpbook/warp_functions.h"

#ifdef __CUDACC__
// As CUDART_VERSION says. __NVCC__ stays undefined, so that code can tell the simulator apart.
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 8
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDA_ARCH_LIST__ 800

// The simulator takes over printf, so the compiler must be told to go on checking its formats.
extern "C" int printf(const char*, ...)  // NOLINT(readability-redundant-declaration)
    __attribute__((format(printf, 1, 2)));
#endif

// NVIDIA's include guards, which programs test to learn whether the API is there.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
