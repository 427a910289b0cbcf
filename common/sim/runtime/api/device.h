// The device's features, as far as they depend on the engine.
#pragma once

#include <optional>

#include "machine/cuda_types.h"

namespace warpbook::detail {

// An engine with features that the others lack fills this in.
struct ExtraFeatures {
    void (*add_to)(cudaDeviceProp& properties) = [](cudaDeviceProp&) {};
    std::optional<int> (*attribute)(int code) = [](int) { return std::optional<int>(); };
    cudaMemcpy3DParms (*without_arrays)(cudaMemcpy3DParms copy) = [](cudaMemcpy3DParms copy) {
        return copy;
    };
};
inline ExtraFeatures extra_features;

}  // namespace warpbook::detail
