// Scans, sorts and searches.
#include "../cases.cuh"

__global__ void scan_by_doubling(const float* in, float* out) {
    __shared__ float values[block];
    const int t = threadIdx.x;
    values[t] = in[thread_number()];
    for (int gap = 1; gap < block; gap *= 2) {
        __syncthreads();
        const float earlier = t >= gap ? values[t - gap] : 0;
        __syncthreads();
        values[t] += earlier;
    }
    out[thread_number()] = values[t];
}

__global__ void scan_by_shuffles(const float* in, float* out) {
    __shared__ float totals[block / 32];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float x = in[thread_number()];
    for (int gap = 1; gap < 32; gap *= 2) {
        const float earlier = __shfl_up_sync(~0U, x, gap);
        if (lane >= gap) x += earlier;
    }
    if (lane == 31) totals[warp] = x;
    __syncthreads();
    for (int i = 0; i < warp; ++i) x += totals[i];
    out[thread_number()] = x;
}

__global__ void scan_by_first_thread(const float* in, float* out) {
    __shared__ float values[block];
    values[threadIdx.x] = in[thread_number()];
    __syncthreads();
    for (int i = 1; threadIdx.x == 0 && i < block; ++i) values[i] += values[i - 1];
    __syncthreads();
    out[thread_number()] = values[threadIdx.x];
}

__global__ void bitonic_sort(const float* in, float* out) {
    __shared__ float keys[block];
    const unsigned t = threadIdx.x;
    keys[t] = in[thread_number()];
    for (unsigned size = 2; size <= blockDim.x; size *= 2) {
        for (unsigned gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            const unsigned other = t ^ gap;
            if (other < t) continue;
            const float a = keys[t], b = keys[other];
            if ((a > b) == ((t & size) == 0)) {
                keys[t] = b;
                keys[other] = a;
            }
        }
    }
    __syncthreads();
    out[thread_number()] = keys[t];
}

__global__ void rank_sort(const float* in, float* out) {
    __shared__ float keys[block];
    const float own = keys[threadIdx.x] = in[thread_number()];
    __syncthreads();
    int rank = 0;
    for (unsigned i = 0; i < block; ++i) {
        rank += keys[i] < own || (keys[i] == own && i < threadIdx.x);
    }
    out[blockIdx.x * block + rank] = own;
}

__global__ void binary_search(const float* sorted, int length, const float* sought, float* out) {
    const float value = sought[thread_number()];
    int low = 0, high = length;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (sorted[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    out[thread_number()] = static_cast<float>(low);
}

void try_cases() {
    float *in = random_values(16 * million), *out = room_for<float>(16 * million);
    for (const int n : {million / 4, 16 * million}) {
        const int blocks = n / block;
        try_case("scan", "doubling", n, [&] { scan_by_doubling<<<blocks, block>>>(in, out); });
        try_case("scan", "shuffles", n, [&] { scan_by_shuffles<<<blocks, block>>>(in, out); });
        try_case("scan", "the first thread", n,
                 [&] { scan_by_first_thread<<<blocks, block>>>(in, out); });
        try_case("sort", "bitonic", n, [&] { bitonic_sort<<<blocks, block>>>(in, out); });
        try_case("sort", "by ranks", n, [&] { rank_sort<<<blocks, block>>>(in, out); });
    }
    for (const int length : {1024, million}) {
        const float* sorted =
            filled<float>(length, [=](unsigned i) { return static_cast<float>(i) / length; });
        try_case("search", "binary", length,
                 [&] { binary_search<<<16 * million / block, block>>>(sorted, length, in, out); });
    }
}
