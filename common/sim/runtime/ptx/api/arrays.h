// CUDA's arrays. Here each is a buffer like any other, with its rows one after another.
#pragma once

#include "machine/cuda_types.h"

namespace warpbook::detail::ptx {

// The same copy, with pitched pointers and bytes in place of arrays and elements.
cudaMemcpy3DParms without_arrays(cudaMemcpy3DParms copy);

}  // namespace warpbook::detail::ptx
