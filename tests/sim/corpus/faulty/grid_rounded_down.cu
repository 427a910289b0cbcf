#include "../corpus.h"

__global__ void fill(int* out, int n) {
    if (global_id() < n) out[global_id()] = 1;
}

int main() {
    const int n = 1000;
    int* out = fresh<int>(n);
    fill<<<n / 256, 256>>>(out, n);
    std::vector<int> host(n);
    cudaMemcpy(host.data(), out, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", host[n - 1]);  // PLANTED BUG: uninitialized-read "last 232 elements"
    cudaDeviceSynchronize();
}
