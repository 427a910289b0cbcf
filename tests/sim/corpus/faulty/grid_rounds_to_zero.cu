#include "../corpus.h"

__global__ void fill(int* out) { out[global_id()] = 1; }

int main() {
    const int n = 100;
    int* out = fresh<int>(n);
    fill<<<n / 256, 256>>>(out);  // PLANTED BUG: invalid-launch "rounded down"
    show(out, n);
    cudaDeviceSynchronize();
}
