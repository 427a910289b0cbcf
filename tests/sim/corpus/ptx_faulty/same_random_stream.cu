#include <curand_kernel.h>

#include "../corpus.h"

__global__ void draw(float* out) {
    curandState state;
    curand_init(1234, 0, 0, &state);  // PLANTED BUG: same-random-stream "seed 1234, sequence 0"
    out[global_id()] = curand_uniform(&state);
}

int main() { draw<<<2, 32>>>(fresh<float>(64)); }
