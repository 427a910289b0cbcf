#include "../corpus.h"

struct Pair {
    int key, value;
};

__device__ Pair make(int key) { return {key, 0}; }

__global__ void fill(Pair* out) {
    out[global_id()] = make(global_id());  // PLANTED BUG: out-of-bounds
}

int main() {
    fill<<<1, 9>>>(fresh<Pair>(8));
    cudaDeviceSynchronize();
}
