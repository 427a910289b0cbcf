#include "../corpus.h"

__global__ void twice(int* data) {
    data[global_id()] *= 2;  // PLANTED BUG: uninitialized-read
}

int main() {
    int* data = zeros<int>(32);
    cudaMemcpy(data, fresh<int>(16), 16 * sizeof(int), cudaMemcpyDeviceToDevice);
    twice<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
