// Counting values into bins.
#include "../cases.cuh"

template <class T>
__global__ void in_global(const unsigned* values, T* bins, unsigned mask) {
    atomicAdd(&bins[values[thread_number()] & mask], T(1));
}

template <class T>
__global__ void in_shared(const unsigned* values, T* bins, unsigned mask, int n) {
    __shared__ T own[block];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_number(); i < n; i += all_threads()) {
        atomicAdd(&own[values[i] & mask], T(1));
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void count_odd(const unsigned* values, int* count) {
    if (values[thread_number()] % 2 != 0) atomicAdd(count, 1);
}

__global__ void keep_odd(const unsigned* values, int* count, unsigned* kept) {
    const unsigned value = values[thread_number()];
    if (value % 2 != 0) kept[atomicAdd(count, 1) % million] = value;
}

void try_cases() {
    constexpr int n = 16 * million;
    const auto* values = filled<unsigned>(n, scrambled);
    int* bins = filled<int>(million, [](unsigned) { return 0; });
    float* weights = random_values(million);
    for (const int count : {1, 16, 256, 4096, million / 4}) {
        try_case("histogram", "global", count,
                 [&] { in_global<<<n / block, block>>>(values, bins, count - 1); });
        try_case("histogram", "global floats", count,
                 [&] { in_global<<<n / block, block>>>(values, weights, count - 1); });
        if (count > block) continue;
        try_case("histogram", "shared", count,
                 [&] { in_shared<<<1024, block>>>(values, bins, count - 1, n); });
        try_case("histogram", "shared floats", count,
                 [&] { in_shared<<<1024, block>>>(values, weights, count - 1, n); });
    }
    try_case("count", "one counter", n, [&] { count_odd<<<n / block, block>>>(values, bins); });
    auto* kept = room_for<unsigned>(million);
    try_case("compact", "one counter", million,
             [&] { keep_odd<<<million / block, block>>>(values, bins + 1, kept); });
}
