// Simulations, and work on whole numbers.
#include <mma.h>

#include "../cases.cuh"

constexpr int steps = 64, tile = 16;

__device__ float uniform(unsigned& state) {
    state = scrambled(state + 1);
    return static_cast<float>(state >> 8) * 0x1p-24f + 0x1p-25f;
}

// `next_path` and `next_step` give the layout of the paths.
__global__ void wander(float* paths, int next_path, int next_step) {
    unsigned state = thread_number();
    float price = 1;
    for (int step = 0; step < steps; ++step) {
        const float normal = sqrtf(-2 * logf(uniform(state))) * cospif(2 * uniform(state));
        paths[thread_number() * next_path + step * next_step] = price *= expf(0.01f * normal);
    }
}

template <bool CountsEach>
__global__ void throw_darts(unsigned* hits) {
    unsigned state = thread_number(), own = 0;
    for (int step = 0; step < steps; ++step) {
        const float x = uniform(state), y = uniform(state);
        if (x * x + y * y >= 1) continue;
        if (CountsEach) atomicAdd(hits, 1);
        ++own;
    }
    if (!CountsEach) atomicAdd(hits, own);
}

__global__ void live_by_bytes(const unsigned char* in, unsigned char* out, int side) {
    const int x = thread_number(), y = thread_row();
    int near = 0;
    for (int i = 0; i < 9; ++i) {
        near += in[(y + side - 1 + i / 3) % side * side + (x + side - 1 + i % 3) % side] & 1;
    }
    out[y * side + x] = near == 3 || (near == 4 && (in[y * side + x] & 1) != 0);
}

template <class T>
__global__ void find_primes(float* out, T first) {
    const T candidate = first + 2 * thread_number();
    T divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
    out[thread_number()] = static_cast<float>(divisor);
}

__global__ void count_common_bits(const unsigned* a, const unsigned* b, float* out, int words) {
    int count = 0;
    for (int i = 0; i < words; ++i) {
        count += __popc(a[thread_row() * words + i] & b[i * all_threads() + thread_number()]);
    }
    out[thread_row() * all_threads() + thread_number()] = static_cast<float>(count);
}

// Many products of 16 x 16 matrices.
__global__ void small_products(const half* a, const half* b, float* c) {
    const int first = blockIdx.x * block, row = threadIdx.x / tile, column = threadIdx.x % tile;
    float sum = 0;
    for (int k = 0; k < tile; ++k) {
        sum += __half2float(a[first + row * tile + k]) * __half2float(b[first + column * tile + k]);
    }
    c[thread_number()] = sum;
}

__global__ void small_products_by_warps(const half* a, const half* b, float* c) {
    namespace wmma = nvcuda::wmma;
    const int first = thread_number() / 32 * tile * tile;
    wmma::fragment<wmma::matrix_a, tile, tile, tile, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, tile, tile, tile, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, tile, tile, tile, float> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(left, a + first, tile);
    wmma::load_matrix_sync(right, b + first, tile);
    wmma::mma_sync(sums, left, right, sums);
    wmma::store_matrix_sync(c + first, sums, tile, wmma::mem_row_major);
}

void try_cases() {
    auto* words = filled<unsigned>(16 * million, scrambled);
    auto* out = random_values(32 * million);
    const half *a = random_values<half>(16 * million), *b = random_values<half>(16 * million);
    for (const int n : {million / 64, million / 2}) {
        const int blocks = n / block;
        try_case("wander", "a path a row", n, [&] { wander<<<blocks, block>>>(out, steps, 1); });
        try_case("wander", "a step a row", n, [&] { wander<<<blocks, block>>>(out, 1, n); });
        try_case("darts", "an atomic a hit", n,
                 [&] { throw_darts<true><<<blocks, block>>>(words); });
        try_case("darts", "an atomic a thread", n,
                 [&] { throw_darts<false><<<blocks, block>>>(words); });
        try_case("primes", "32 bits", n, [&] { find_primes<<<blocks, block>>>(out, 100'001U); });
        try_case("primes", "64 bits", n, [&] { find_primes<<<blocks, block>>>(out, 100'001ULL); });
        try_case("small products", "threads", n,
                 [&] { small_products<<<n / 8, block>>>(a, b, out); });
        try_case("small products", "tensor cores", n,
                 [&] { small_products_by_warps<<<n / 64, block>>>(a, b, out); });
    }
    for (const int side : {512, 4096}) {
        const dim3 grid(side / 32, side / 8), threads(32, 8);
        try_case("life", "bytes", side, [&] {
            live_by_bytes<<<grid, threads>>>(reinterpret_cast<unsigned char*>(words),
                                             reinterpret_cast<unsigned char*>(out), side);
        });
        try_case("common bits", "plain", side,
                 [&] { count_common_bits<<<grid, threads>>>(words, words + million, out, 128); });
    }
}
