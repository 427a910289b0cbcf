// Programs include this out of habit; what the simulator offers of it is in the main header.
#pragma once

#include <stdint.h>

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
