// Work on each row of an n x n matrix, or of a sparse one.
#include "../cases.cuh"

__global__ void gemv_by_thread(const float* a, const float* x, float* y, int n) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[thread_number() * n + k] * x[k];
    y[thread_number()] = sum;
}

__global__ void gemv_by_warp(const float* a, const float* x, float* y, int n) {
    const int row = thread_number() / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < n; k += 32) sum += a[row * n + k] * x[k];
    sum = warp_sum(sum);
    if (lane == 0) y[row] = sum;
}

// `Team` threads share a row.
template <int Team>
__global__ void softmax(const float* in, float* out, int n) {
    const int start = thread_number() / Team * n, member = threadIdx.x % Team;
    float most = -INFINITY, sum = 0;
    for (int k = member; k < n; k += Team) most = fmaxf(most, in[start + k]);
    for (int gap = Team / 2; gap > 0; gap /= 2) most = fmaxf(most, __shfl_xor_sync(~0U, most, gap));
    for (int k = member; k < n; k += Team) sum += expf(in[start + k] - most);
    if (Team > 1) sum = warp_sum(sum);
    for (int k = member; k < n; k += Team) out[start + k] = expf(in[start + k] - most) / sum;
}

template <int Team>
__global__ void sparse_product(const int* starts, const int* columns, const float* values,
                               const float* x, float* y) {
    const int row = thread_number() / Team, member = threadIdx.x % Team;
    float sum = 0;
    for (int i = starts[row] + member; i < starts[row + 1]; i += Team) {
        sum += values[i] * x[columns[i]];
    }
    if (Team > 1) sum = warp_sum(sum);
    if (member == 0) y[row] = sum;
}

__global__ void column_sums_by_atomics(const float* a, float* sums, int n) {
    atomicAdd(&sums[thread_number() % n], a[thread_number()]);
}

__global__ void column_sums_by_thread(const float* a, float* sums, int n) {
    float sum = 0;
    for (int row = 0; row < n; ++row) sum += a[row * n + thread_number()];
    sums[thread_number()] = sum;
}

void try_cases() {
    float *a = random_values(64 * million), *x = random_values(million);
    float *out = room_for<float>(64 * million), *sums = random_values(8192);
    for (const int n : {1024, 8192}) {
        const int few = n / block, many = 32 * few;
        try_case("gemv", "a thread a row", n,
                 [&] { gemv_by_thread<<<few, block>>>(a, x, out, n); });
        try_case("gemv", "a warp a row", n, [&] { gemv_by_warp<<<many, block>>>(a, x, out, n); });
        try_case("softmax", "a thread a row", n, [&] { softmax<1><<<few, block>>>(a, out, n); });
        try_case("softmax", "a warp a row", n, [&] { softmax<32><<<many, block>>>(a, out, n); });
        try_case("column sums", "atomics", n,
                 [&] { column_sums_by_atomics<<<n * few, block>>>(a, sums, n); });
        try_case("column sums", "a thread a column", n,
                 [&] { column_sums_by_thread<<<few, block>>>(a, sums, n); });
    }
    constexpr int rows = million / 4;
    const int* columns =
        filled<int>(size_t{64} * rows, [](unsigned i) { return scrambled(i) % rows; });
    for (const int length : {4, 64}) {
        const int* starts = filled<int>(rows + 1, [=](unsigned row) { return row * length; });
        try_case("sparse", "a thread a row", length,
                 [&] { sparse_product<1><<<rows / block, block>>>(starts, columns, a, x, out); });
        try_case("sparse", "a warp a row", length, [&] {
            sparse_product<32><<<32 * rows / block, block>>>(starts, columns, a, x, out);
        });
    }
}
