#include "../corpus.h"

__global__ void far_end(int* out, int count) {
    extern __shared__ int tile[];
    tile[count - 1] = 5;
    *out = tile[count - 1];
}

int main() {
    int* out = fresh<int>(1);
    far_end<<<1, 1, 65536>>>(out, 16384);
    show(cudaGetLastError());
    show(cudaFuncSetAttribute(far_end, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    far_end<<<1, 1, 65536>>>(out, 16384);
    show(out, 1);
}
