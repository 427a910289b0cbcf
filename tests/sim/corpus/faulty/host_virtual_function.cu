#include <new>

#include "../corpus.h"

struct Shape {
    __host__ __device__ virtual int corners() const { return 4; }
};

__global__ void count(const Shape* shape, int* out) {
    *out = shape->corners();  // PLANTED BUG: wrong-address-space "the host constructed"
}

int main() {
    void* memory = nullptr;
    cudaMallocManaged(&memory, sizeof(Shape));
    count<<<1, 1>>>(new (memory) Shape, fresh<int>(1));
    cudaDeviceSynchronize();
}
