#include "../corpus.h"

__global__ void twice(int* data) { data[threadIdx.x] *= 2; }

int main() {
    int *pinned = nullptr, *mapped = nullptr;
    cudaHostAlloc(&pinned, 4 * sizeof(int), cudaHostAllocMapped);
    for (int i = 0; i < 4; ++i) pinned[i] = i + 1;
    cudaHostGetDevicePointer(&mapped, pinned, 0);
    twice<<<1, 4>>>(mapped);

    std::vector<int> ordinary(4, 21);
    show(cudaHostRegister(ordinary.data(), 4 * sizeof(int), cudaHostRegisterMapped));
    cudaHostGetDevicePointer(&mapped, ordinary.data(), 0);
    twice<<<1, 4>>>(mapped);
    cudaDeviceSynchronize();
    printf("%d %d\n", pinned[3], ordinary[3]);

    for (const void* pointer : {pinned, fresh<int>(1), &ordinary[1]}) {
        cudaPointerAttributes attributes{};
        cudaPointerGetAttributes(&attributes, pointer);
        printf("%d\n", attributes.type);
    }
    show(cudaHostUnregister(ordinary.data()));
    show(cudaFreeHost(pinned));
}
