#include "../corpus.h"

__global__ void patch(int* words) {
    if (threadIdx.x == 0) words[0] = 1;
    if (threadIdx.x == 1) reinterpret_cast<char*>(words)[3] = 2;  // PLANTED BUG: race
}

int main() {
    patch<<<1, 2>>>(fresh<int>(1));
    cudaDeviceSynchronize();
}
