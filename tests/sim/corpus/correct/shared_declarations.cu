#include "../corpus.h"

struct Pair {
    int key;
    char tag;  // the padding after it is copied, though never written
};

__device__ int from_neighbour(int value) {
    __shared__ volatile int slots[32];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[threadIdx.x ^ 1];
}

__global__ void mix(int* out) {
    __shared__ Pair pairs[32];
    __shared__ int base, *target;
    __shared__ struct {
        int offset;
    } settings;
    alignas(16) __shared__ float wide[4];
    if (threadIdx.x == 0) {
        base = 100;
        target = out;
        settings.offset = sizeof pairs / sizeof pairs[0];
        *reinterpret_cast<float4*>(wide) = make_float4(1, 2, 3, 4);
    }
    pairs[threadIdx.x].key = global_id();
    pairs[threadIdx.x].tag = 1;
    __syncthreads();
    const Pair pair = pairs[31 - threadIdx.x];
    const auto extra = [] { return base + settings.offset + static_cast<int>(wide[2]); };
    target[global_id()] = from_neighbour(pair.key + pair.tag) + extra();
}

int main() {
    int* out = fresh<int>(64);
    mix<<<2, 32>>>(out);
    show(out, 64);
}
