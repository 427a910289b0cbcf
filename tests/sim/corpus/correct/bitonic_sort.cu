#include "../corpus.h"

__global__ void sort(int* data) {
    static __shared__ int keys[256];
    const unsigned t = threadIdx.x;
    keys[t] = data[t];
    for (unsigned size = 2; size <= 256; size *= 2) {
        for (unsigned gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            const unsigned other = t ^ gap;
            if (other < t || (keys[t] > keys[other]) != ((t & size) == 0)) continue;
            const int held = keys[t];
            keys[t] = keys[other];
            keys[other] = held;
        }
    }
    __syncthreads();
    data[t] = keys[t];
}

int main() {
    int* data = sample<int>(256);
    sort<<<1, 256>>>(data);
    show(data, 256);
}
