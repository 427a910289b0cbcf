// Counts the words in which lab::philox4x32 and cuRAND's Philox agree. For a GPU.
#include <curand_kernel.h>

#include "lab/harness.cuh"
#include "lab/random.cuh"

using std::uint32_t, std::uint64_t;

__global__ void agree_kernel(int* agreed) {
    const auto random = lab::Generator(1).bits<uint64_t, 3>(lab::global_index());
    const uint64_t seed = random[0], subsequence = random[1], number = random[2] / 4;
    curandStatePhilox4_32_10_t state;
    curand_init(seed, subsequence, 4 * number, &state);
    const lab::Words words = lab::philox4x32(
        {static_cast<uint32_t>(number), static_cast<uint32_t>(number >> 32),
         static_cast<uint32_t>(subsequence), static_cast<uint32_t>(subsequence >> 32)},
        seed);
    for (const uint32_t word : words.values) atomicAdd(agreed, word == curand(&state));

    const lab::Generator rng(seed);
    curand_init(rng.key(), 0, number, &state);
    atomicAdd(agreed, rng.bits<uint32_t>(number) == curand(&state));
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        auto agreed = lab::Tensor<int>::from_host({0});
        agree_kernel<<<100, 200>>>(agreed.data());
        std::printf("%d\n", agreed.to_host()[0]);
    });
}
