// The runtime API: a kernel's attributes, and its occupancy.
#include "api/kernels.h"

#include <map>
#include <optional>

#include "api/call.h"
#include "machine/device_limits.h"
#include "machine/settings.h"

namespace warpbook::detail {
namespace {

constexpr int no_carveout = -1;

struct KernelSettings {
    std::optional<std::size_t> dynamic_shared_limit;
    int carveout = no_carveout;  // the percentage of on-chip memory that is wanted as shared memory
    cudaFuncCache cache = cudaFuncCachePreferNone;
};

auto& kernel_settings = *new std::map<const KernelInfo*, KernelSettings>;
cudaFuncCache device_cache = cudaFuncCachePreferNone;

template <class Body>
cudaError_t call_about(const KernelInfo* kernel, const Body& body) {
    return api_call([&]() -> cudaError_t {
        return kernel != nullptr ? body()
                                 : fail(cudaErrorInvalidDeviceFunction, "that is not a kernel");
    });
}

cudaError_t set_cache(cudaFuncCache& setting, cudaFuncCache preference) {
    if (static_cast<unsigned>(preference) <= cudaFuncCachePreferEqual) {
        return give(&setting, preference);
    }
    return fail(cudaErrorInvalidValue, "there is no such cache preference");
}

std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

// The shared memory that a multiprocessor is set to have, for blocks that each take `block_bytes`.
std::size_t multiprocessor_shared_bytes(const KernelSettings& wishes, std::size_t block_bytes) {
    const cudaFuncCache cache =
        wishes.cache != cudaFuncCachePreferNone ? wishes.cache : device_cache;
    const std::size_t percent = wishes.carveout != no_carveout      ? wishes.carveout
                                : cache == cudaFuncCachePreferL1    ? 0
                                : cache == cudaFuncCachePreferEqual ? 50
                                                                    : 100;
    const auto& sizes = limits::multiprocessor_shared_sizes;
    const std::size_t wanted = std::max(sizes.back() * percent / 100, block_bytes);
    return *std::lower_bound(sizes.begin(), sizes.end(), wanted);
}

// Registers are left out: only nvcc knows how many a kernel needs.
int blocks_per_multiprocessor(const KernelInfo& kernel, int block_size, std::size_t shared_bytes) {
    const std::size_t asked = kernel.static_shared_bytes + shared_bytes;
    if (block_size > static_cast<int>(limits::block_threads) ||
        shared_bytes > dynamic_shared_limit(kernel) || asked > limits::shared_bytes_opt_in) {
        return 0;
    }
    const auto threads = static_cast<int>(round_up(block_size, limits::warp_size));
    const std::size_t taken =
        round_up(asked + limits::shared_bytes_reserved, limits::shared_allocation_unit);
    const std::size_t room = multiprocessor_shared_bytes(kernel_settings[&kernel], taken);
    return std::min({limits::multiprocessor_blocks, limits::multiprocessor_threads / threads,
                     static_cast<int>(room / taken)});
}

}  // namespace

std::size_t dynamic_shared_limit(const KernelInfo& kernel) {
    return kernel_settings[&kernel].dynamic_shared_limit.value_or(
        limits::shared_bytes - std::min(limits::shared_bytes, kernel.static_shared_bytes));
}

cudaError_t get_kernel_attributes(cudaFuncAttributes* attributes, const KernelInfo* kernel) {
    return call_about(kernel, [&] {
        constexpr int assumed_registers = 32;
        cudaFuncAttributes known{};
        known.sharedSizeBytes = kernel->static_shared_bytes;
        known.maxThreadsPerBlock = static_cast<int>(kernel->max_threads);
        known.numRegs = assumed_registers;
        known.maxDynamicSharedSizeBytes = static_cast<int>(dynamic_shared_limit(*kernel));
        known.ptxVersion = known.binaryVersion = 10 * limits::generation;
        return give(attributes, known);
    });
}

cudaError_t set_kernel_attribute(KernelInfo* kernel, cudaFuncAttribute attribute, int value) {
    return call_about(kernel, [&] {
        if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
            if (value < no_carveout || value > 100) {
                return fail(cudaErrorInvalidValue, "the carveout is a percentage, or -1");
            }
            kernel_settings[kernel].carveout = value;
        } else if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
            if (value < 0 || value + kernel->static_shared_bytes > limits::shared_bytes_opt_in) {
                const std::string most = std::to_string(limits::shared_bytes_opt_in / limits::kib);
                return fail(cudaErrorInvalidValue,
                            ("a block may have " + most + " KiB of shared memory at most").c_str());
            }
            kernel_settings[kernel].dynamic_shared_limit = value;
        }
        return cudaSuccess;
    });
}

cudaError_t set_kernel_cache(const KernelInfo* kernel, cudaFuncCache preference) {
    return call_about(kernel, [&] { return set_cache(kernel_settings[kernel].cache, preference); });
}

cudaError_t resident_blocks(int* blocks, const KernelInfo* kernel, int block_size,
                            std::size_t shared_bytes) {
    return call_about(kernel, [&] {
        if (block_size <= 0) return fail(cudaErrorInvalidValue, "the block size is not positive");
        return give(blocks, blocks_per_multiprocessor(*kernel, block_size, shared_bytes));
    });
}

cudaError_t best_block_size(int* min_grid_size, int* block_size, const KernelInfo* kernel,
                            std::size_t shared_bytes, int block_size_limit) {
    return call_about(kernel, [&] {
        int largest = static_cast<int>(kernel->max_threads), best = 0, best_blocks = 0;
        if (block_size_limit > 0) largest = std::min(largest, block_size_limit);
        constexpr int warp = limits::warp_size;
        for (int size = largest; size > 0; size = (size - 1) / warp * warp) {
            const int blocks = blocks_per_multiprocessor(*kernel, size, shared_bytes);
            if (size * blocks <= best * best_blocks) continue;
            best = size;
            best_blocks = blocks;
        }
        const cudaError_t status = give(min_grid_size, best_blocks * settings.multiprocessors);
        return status != cudaSuccess ? status : give(block_size, best);
    });
}

}  // namespace warpbook::detail

using namespace warpbook::detail;

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return context_call([&] { return set_cache(device_cache, preference); });
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return query_call([&] { return give(preference, device_cache); });
}
