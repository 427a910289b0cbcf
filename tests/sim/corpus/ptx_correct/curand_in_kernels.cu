#include <curand_kernel.h>

#include "../corpus.h"

constexpr int n = 96;

template <class State>
__global__ void draw(unsigned* bits, float* uniform, int* normal) {
    State state;
    curand_init(1234, global_id(), 5, &state);
    bits[global_id()] = curand(&state);
    uniform[global_id()] = curand_uniform(&state);
    normal[global_id()] = __float2int_rn(100 * curand_normal(&state));  // its sine is approximate
}

template <class State>
void show_draws() {
    auto* bits = fresh<unsigned>(n);
    auto* uniform = fresh<float>(n);
    auto* normal = fresh<int>(n);
    draw<State><<<2, n / 2>>>(bits, uniform, normal);
    show(bits, n);
    show(uniform, n);
    show(normal, n);
}

int main() {
    show_draws<curandStateXORWOW_t>();
    show_draws<curandStatePhilox4_32_10_t>();
    show_draws<curandStateMRG32k3a_t>();
}
