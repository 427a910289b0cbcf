#include "../corpus.h"

__device__ void atomicMax(float* address, float value) {
    int* bits = reinterpret_cast<int*>(address);
    int seen = *bits;  // a plain read, which the loop then checks
    while (__int_as_float(seen) < value) {
        const int before = atomicCAS(bits, seen, __float_as_int(value));
        if (before == seen) break;
        seen = before;
    }
}

__global__ void largest(float* out, const float* in) { atomicMax(out, in[global_id()]); }

int main() {
    float* out = zeros<float>(1);
    largest<<<4, 64>>>(out, sample<float>(256));
    show(out, 1);
}
