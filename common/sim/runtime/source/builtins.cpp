// This file alone is built with debug information, so that gdb knows the types of these.
#include "machine/cuda_types.h"

uint3 threadIdx{}, blockIdx{};
dim3 blockDim, gridDim;
