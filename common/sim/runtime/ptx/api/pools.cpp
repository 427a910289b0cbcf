// The runtime API: memory pools. A pool here keeps no memory back, so it only has settings.
#include "api/call.h"
#include "machine/arena.h"

namespace warpbook::detail::ptx {
namespace {

using PoolSettings = std::map<cudaMemPoolAttr, std::uint64_t>;

auto* const default_pool = reinterpret_cast<cudaMemPool_t>(1);
cudaMemPool_t current_pool = default_pool;
auto& pools = *new std::map<cudaMemPool_t, PoolSettings>{{default_pool, {}}};
std::uintptr_t pools_made = 1;

template <class Body>
cudaError_t pool_call(cudaMemPool_t handle, const Body& body) {
    return api_call([&]() -> cudaError_t {
        const auto found = pools.find(handle);
        if (found != pools.end()) return body(found->second);
        return fail(cudaErrorInvalidValue, "the pool is destroyed, or was never created");
    });
}

// The first few are switches.
std::size_t size_of(cudaMemPoolAttr setting) {
    return setting < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(std::uint64_t);
}

}  // namespace
}  // namespace warpbook::detail::ptx

using namespace warpbook::detail;

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int /*device*/) {
    return api_call([&] { return give(pool, ptx::default_pool); });
}
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int /*device*/) {
    return api_call([&] { return give(pool, ptx::current_pool); });
}
cudaError_t cudaDeviceSetMemPool(int /*device*/, cudaMemPool_t pool) {
    return ptx::pool_call(pool, [&](ptx::PoolSettings&) { return give(&ptx::current_pool, pool); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
    return api_call([&] {
        if (properties->location.type != cudaMemLocationTypeDevice) {
            stop_unsupported("pools of host memory");
        }
        return give(pool, ptx::pools.try_emplace(reinterpret_cast<cudaMemPool_t>(++ptx::pools_made))
                              .first->first);
    });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return ptx::pool_call(pool, [&](ptx::PoolSettings&) {
        if (pool == ptx::default_pool) {
            return fail(cudaErrorInvalidValue, "the default pool cannot be destroyed");
        }
        if (pool == ptx::current_pool) ptx::current_pool = ptx::default_pool;
        ptx::pools.erase(pool);
        return cudaSuccess;
    });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr setting, void* value) {
    return ptx::pool_call(pool, [&](ptx::PoolSettings& kept) {
        std::memcpy(&kept[setting], value, ptx::size_of(setting));
        return cudaSuccess;
    });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr setting, void* value) {
    return ptx::pool_call(pool, [&](ptx::PoolSettings& kept) {
        if (setting > cudaMemPoolAttrReleaseThreshold) {
            stop_unsupported("a pool's counts of the memory in use");
        }
        const bool is_on_at_first = setting < cudaMemPoolAttrReleaseThreshold;
        std::memcpy(value, &kept.try_emplace(setting, is_on_at_first).first->second,
                    ptx::size_of(setting));
        return cudaSuccess;
    });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes*/) {
    return ptx::pool_call(pool, [](ptx::PoolSettings&) { return cudaSuccess; });
}
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* /*devices*/,
                                 size_t /*count*/) {
    return cudaMemPoolTrimTo(pool, 0);
}
cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    return ptx::pool_call(
        pool, [&](ptx::PoolSettings&) { return cudaMallocAsync(pointer, bytes, stream); });
}
