#include "../corpus.h"

struct Matrix {
    float* data;
};

__global__ void clear(const Matrix* matrix) {
    matrix->data[threadIdx.x] = 0;  // PLANTED BUG: wrong-address-space "inside a struct"
}

int main() {
    static float values[32];
    const Matrix host{values};
    auto* shallow = fresh<Matrix>(1);
    cudaMemcpy(shallow, &host, sizeof host, cudaMemcpyHostToDevice);
    clear<<<1, 32>>>(shallow);
    cudaDeviceSynchronize();
}
