#include <cstdint>

#include "../corpus.h"

constexpr int n = 64;

__global__ void number(int* values) { values[global_id()] = global_id(); }

int main() {
    cudaMemPoolProps properties{cudaMemAllocationTypePinned};
    properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t pool = nullptr;
    show(cudaMemPoolCreate(&pool, &properties));
    std::uint64_t kept_bytes = 1 << 20, answer = 0;
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &answer);
    std::printf("%d\n", answer == kept_bytes);

    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    int* values = nullptr;
    show(cudaMallocFromPoolAsync(&values, n * sizeof(int), pool, stream));
    number<<<1, n, 0, stream>>>(values);
    show(values, n);
    cudaFreeAsync(values, stream);
    cudaStreamSynchronize(stream);
    show(cudaMemPoolTrimTo(pool, 0));
    show(cudaMemPoolDestroy(pool));
}
