// A launch: check it as CUDA would, then hand it to an engine.
#pragma once

#include "machine/launch.h"

namespace warpbook::detail {

// For use inside an api_call. `kernel` is null if the program launched something that is none.
cudaError_t launch_on(Engine& engine, const LaunchConfig& config, const KernelInfo* kernel,
                      const void* const* pointer_arguments, std::size_t argument_count);

}  // namespace warpbook::detail
