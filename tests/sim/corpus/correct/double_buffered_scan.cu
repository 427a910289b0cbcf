#include "../corpus.h"

extern __shared__ int buffers[];

__global__ void scan(int* data) {
    const unsigned t = threadIdx.x, n = blockDim.x;
    int *from = buffers, *to = buffers + n;
    from[t] = data[t];
    for (unsigned step = 1; step < n; step *= 2) {
        __syncthreads();
        to[t] = from[t] + (t >= step ? from[t - step] : 0);
        int* const held = from;
        from = to;
        to = held;
    }
    data[t] = from[t];
}

int main() {
    int* data = sample<int>(100);
    scan<<<1, 100, 800>>>(data);
    show(data, 100);
}
