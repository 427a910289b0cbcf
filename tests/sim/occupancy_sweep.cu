// Compares the occupancy functions with NVIDIA's own calculator, which the test puts on the path.
#include <cstdio>

#include <cuda_occupancy.h>

template <int Bytes>
__global__ void with_tile(char* out) {
    __shared__ char tile[Bytes];
    tile[0] = 1;
    *out = tile[0];
}
__global__ void plain(char*) {}
__global__ void __launch_bounds__(200) bounded(char*) {}

int cases = 0, wrong = 0;

void compare(const char* what, int ours, int theirs, int size, size_t bytes) {
    ++cases;
    if (ours != theirs && ++wrong < 10) {
        printf("%s, %d threads, %zu bytes: %d, not %d\n", what, size, bytes, ours, theirs);
    }
}

void sweep(void (*kernel)(char*), const cudaOccDeviceState& state) {
    cudaDeviceProp device;
    cudaFuncAttributes attributes;
    cudaGetDeviceProperties(&device, 0);
    cudaFuncGetAttributes(&attributes, kernel);
    const cudaOccDeviceProp their_device = device;
    const cudaOccFuncAttributes their_kernel = attributes;
    for (size_t bytes = 0; bytes < 180000; bytes += 61 + bytes / 9) {
        for (const int size : {1, 32, 33, 96, 200, 201, 512, 700, 1024, 1025}) {
            int blocks = -1;
            cudaOccResult result{};
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, bytes);
            cudaOccMaxActiveBlocksPerMultiprocessor(&result, &their_device, &their_kernel, &state,
                                                    size, bytes);
            compare("blocks", blocks, result.activeBlocksPerMultiprocessor, size, bytes);
        }
        int grid = -1, size = -1, their_grid = -2, their_size = -2;
        cudaOccupancyMaxPotentialBlockSize(&grid, &size, kernel, bytes);
        cudaOccMaxPotentialOccupancyBlockSize(&their_grid, &their_size, &their_device,
                                              &their_kernel, &state, bytes);
        compare("best size", size, their_size, 0, bytes);
        compare("least grid", grid, their_grid, 0, bytes);
    }
}

int main() {
    for (const auto kernel : {plain, bounded, with_tile<100>, with_tile<4100>, with_tile<49152>}) {
        cudaOccDeviceState state;
        sweep(kernel, state);
        for (const int most : {0, 20000, 110000}) {
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
            sweep(kernel, state);
        }
        for (const int cache : {1, 2, 3}) {
            cudaFuncSetCacheConfig(kernel, static_cast<cudaFuncCache>(cache));
            state.cacheConfig = static_cast<cudaOccCacheConfig>(cache);
            sweep(kernel, state);
        }
        for (const int percent : {0, 5, 10, 25, 61, 80, 100}) {
            cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, percent);
            state.carveoutConfig = percent;
            sweep(kernel, state);
        }
    }
    printf("%d wrong of %d\n", wrong, cases);
}
