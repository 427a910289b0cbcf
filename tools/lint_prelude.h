// Lets Clang's CUDA parser read our code against the simulator's headers, for clang-tidy.
#pragma once

// The stand-ins do not say which functions are for the device, so let all be for both.
#pragma clang force_cuda_host_device begin

#include <cuda_runtime.h>

// What Clang turns <<<...>>> into, under its old name and its new.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
