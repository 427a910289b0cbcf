// Sums of n floats.
#include "../cases.cuh"

__global__ void all_atomics(const float* in, float* total) {
    atomicAdd(total, in[thread_number()]);
}

enum class Tree : char { by_remainder, by_stride, by_halves };

template <Tree Shape>
__global__ void block_sums(const float* in, float* sums) {
    __shared__ float partial[block];
    const unsigned t = threadIdx.x;
    partial[t] = in[thread_number()];
    __syncthreads();
    for (unsigned gap = 1, half = blockDim.x / 2; half > 0; gap *= 2, half /= 2) {
        if (Shape == Tree::by_remainder && t % (2 * gap) == 0) partial[t] += partial[t + gap];
        const unsigned i = 2 * gap * t;
        if (Shape == Tree::by_stride && i < blockDim.x) partial[i] += partial[i + gap];
        if (Shape == Tree::by_halves && t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

__global__ void by_shuffles(const float* in, float* total, int n) {
    float sum = 0;
    for (int i = thread_number(); i < n; i += all_threads()) sum += in[i];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void alone(const float* in, float* total, int n) {
    float sum = 0;
    for (int i = 0; i < n; ++i) sum += in[i];
    *total = sum;
}

void try_cases() {
    float *in = random_values(32 * million), *out = random_values(million);
    for (const int n : {million / 8, 2 * million, 32 * million}) {
        const int blocks = n / block;
        try_case("sum", "tree by remainders", n,
                 [&] { block_sums<Tree::by_remainder><<<blocks, block>>>(in, out); });
        try_case("sum", "tree by strides", n,
                 [&] { block_sums<Tree::by_stride><<<blocks, block>>>(in, out); });
        try_case("sum", "tree by halves", n,
                 [&] { block_sums<Tree::by_halves><<<blocks, block>>>(in, out); });
        try_case("sum", "an atomic a warp", n, [&] { by_shuffles<<<blocks, block>>>(in, out, n); });
        try_case("sum", "strides and shuffles", n,
                 [&] { by_shuffles<<<512, block>>>(in, out, n); });
        if (n > 2 * million) continue;
        try_case("sum", "an atomic a thread", n, [&] { all_atomics<<<blocks, block>>>(in, out); });
        try_case("sum", "one thread", n, [&] { alone<<<1, 1>>>(in, out, n); });
    }
}
