#include "../corpus.h"

__global__ void label(int* out) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
    out[(z * gridDim.y * blockDim.y + y) * gridDim.x * blockDim.x + x] = x + 100 * y + 10000 * z;
}

int main() {
    const dim3 blockDim(5, 3, 2), gridDim(2, 3, 4);  // hosts often reuse these names
    int* out = fresh<int>(720);
    label<<<gridDim, blockDim>>>(out);
    show(out, 720);
}
