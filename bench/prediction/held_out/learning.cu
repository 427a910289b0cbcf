// Steps of learning from data: distances, clusters, norms and convolutions.
#include "../cases.cuh"

constexpr int features = 16, centres = 32, width = 1024, channels = 8;

// `next_point` and `next_feature` give the layout of the points.
__global__ void nearest_centre(const float* points, const float* means, float* out, int next_point,
                               int next_feature) {
    const float* const point = points + thread_number() * next_point;
    float least = 1e30f;
    int nearest = 0;
    for (int centre = 0; centre < centres; ++centre) {
        float distance = 0;
        for (int i = 0; i < features; ++i) {
            const float gap = point[i * next_feature] - means[centre * features + i];
            distance += gap * gap;
        }
        if (distance < least) nearest = centre;
        least = fminf(least, distance);
    }
    out[thread_number()] = static_cast<float>(nearest);
}

__global__ void add_to_means(const float* points, float* sums) {
    const unsigned centre = scrambled(thread_number()) % centres;
    for (int i = 0; i < features; ++i) {
        atomicAdd(&sums[centre * features + i], points[i * all_threads() + thread_number()]);
    }
}

__global__ void add_to_means_by_blocks(const float* points, float* sums) {
    __shared__ float own[centres * features];
    for (int i = threadIdx.x; i < centres * features; i += block) own[i] = 0;
    __syncthreads();
    const unsigned centre = scrambled(thread_number()) % centres;
    for (int i = 0; i < features; ++i) {
        atomicAdd(&own[i * centres + centre], points[i * all_threads() + thread_number()]);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < centres * features; i += block) atomicAdd(&sums[i], own[i]);
}

__global__ void normalise_alone(const float* in, float* out) {
    const int first = thread_number() * width;
    float squares = 0;
    for (int i = 0; i < width; ++i) squares += in[first + i] * in[first + i];
    for (int i = 0; i < width; ++i) out[first + i] = in[first + i] / sqrtf(squares);
}

__global__ void normalise_by_blocks(const float4* in, float4* out) {
    __shared__ float of_warps[block / 32];
    const float4 x = in[thread_number()];
    const float own = warp_sum(x.x * x.x + x.y * x.y + x.z * x.z + x.w * x.w);
    if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = own;
    __syncthreads();
    float squares = 0;
    for (const float part : of_warps) squares += part;
    const float scale = rsqrtf(squares);
    out[thread_number()] = {x.x * scale, x.y * scale, x.z * scale, x.w * scale};
}

// From `channels` pictures to as many, of which a thread makes a pixel of `Outputs`.
template <int Outputs>
__global__ void convolve(const float* in, const float* weights, float* out, int side) {
    const int x = thread_number(), y = thread_row(), first = blockIdx.z * Outputs;
    float sums[Outputs] = {};
    for (int channel = 0; channel < channels; ++channel) {
        for (int tap = 0; tap < 9; ++tap) {
            const float value = in[(channel * side + y + tap / 3) * side + x + tap % 3];
            for (int i = 0; i < Outputs; ++i) {
                sums[i] += value * weights[((first + i) * channels + channel) * 9 + tap];
            }
        }
    }
    for (int i = 0; i < Outputs; ++i) out[((first + i) * side + y) * side + x] = sums[i];
}

template <class Rule>
__global__ void activate(const float* in, float* out, Rule rule) {
    out[thread_number()] = rule(in[thread_number()]);
}

void try_cases() {
    float *in = random_values(17 * million), *out = random_values(16 * million);
    const float* weights = random_values(1024);
    for (const int n : {million / 32, million}) {
        const int blocks = n / block, rows = n / 64;
        try_case("nearest", "records", n,
                 [&] { nearest_centre<<<blocks, block>>>(in, weights, out, features, 1); });
        try_case("nearest", "arrays", n,
                 [&] { nearest_centre<<<blocks, block>>>(in, weights, out, 1, n); });
        try_case("means", "global", n, [&] { add_to_means<<<blocks, block>>>(in, out); });
        try_case("means", "shared", n, [&] { add_to_means_by_blocks<<<blocks, block>>>(in, out); });
        try_case("normalise", "a thread a row", rows,
                 [&] { normalise_alone<<<rows / 64, 64>>>(in, out); });
        try_case("normalise", "a block a row", rows, [&] {
            normalise_by_blocks<<<rows, block>>>(reinterpret_cast<float4*>(in),
                                                 reinterpret_cast<float4*>(out));
        });
        try_case("activate", "pow of doubles", 16 * n, [&] {
            activate<<<16 * blocks, block>>>(
                in, out, [] __device__(float x) { return x / (1 + pow(2.71828, -x)); });
        });
        try_case("activate", "__expf", 16 * n, [&] {
            activate<<<16 * blocks, block>>>(
                in, out, [] __device__(float x) { return x / (1 + __expf(-x)); });
        });
    }
    for (const int side : {256, 1024}) {
        const dim3 threads(32, 8), all(side / 32, side / 8, channels), once(side / 32, side / 8);
        try_case("convolve", "a channel a thread", side,
                 [&] { convolve<1><<<all, threads>>>(in, weights, out, side); });
        try_case("convolve", "all channels", side,
                 [&] { convolve<channels><<<once, threads>>>(in, weights, out, side); });
    }
}
