// There is no NVIDIA profiler to start or stop; `--profile` covers every launch.
#pragma once

#include "driver_types.h"

inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }
