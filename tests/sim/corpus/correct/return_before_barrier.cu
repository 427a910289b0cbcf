#include "../corpus.h"

__global__ void reverse(int* data, int n) {
    __shared__ int tile[128];
    const int t = threadIdx.x;
    if (t >= n) return;
    tile[t] = data[t];
    __syncthreads();
    data[t] = tile[n - 1 - t];
}

int main() {
    int* data = sample<int>(70);
    reverse<<<1, 128>>>(data, 70);
    show(data, 70);
}
