// One access pattern a kernel, each launched as a single warp. test_profile.py has their counts.
#include <initializer_list>

#define GLOBAL_PATTERN(name, Type, load_at, store_at) \
    __global__ void name(Type* out, const Type* in) { \
        const unsigned t = threadIdx.x;               \
        out[store_at] = in[load_at];                  \
    }

GLOBAL_PATTERN(coalesced, float, t, t)
GLOBAL_PATTERN(offset_by_one, float, t + 1, t)
GLOBAL_PATTERN(stride_two, float, 2 * t, t)
GLOBAL_PATTERN(stride_of_a_row, float, t, 64 * t)
GLOBAL_PATTERN(reversed, float, 31 - t, t)
GLOBAL_PATTERN(broadcast, float, 5, t)
GLOBAL_PATTERN(four_short_rows, float, t, t / 8 * 100 + t % 8)
GLOBAL_PATTERN(bytes, char, t, t)
GLOBAL_PATTERN(doubles, double, t, t)
GLOBAL_PATTERN(wide, float4, t, t)
GLOBAL_PATTERN(three_floats, float3, t, t)

__global__ void one_member(float* out, const float4* in) { out[threadIdx.x] = in[threadIdx.x].y; }

__global__ void half_idle(float* out, const float* in) {
    if (threadIdx.x < 16) out[threadIdx.x] = in[threadIdx.x];
}

// Lanes drop out of the loop at different times, and skip different rounds.
__global__ void divergent_loop(float* out, const float* in, unsigned rounds) {
    float sum = 0;
#pragma unroll 1
    for (unsigned k = 0; k < rounds + threadIdx.x / 8; ++k) {
        if ((k + threadIdx.x / 8) % 2 == 0) sum += in[k * 32 + threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

// nvcc loads this once; as written, it is loaded twice.
__global__ void repeated_load(float* out, const float* in) {
    out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x];
}

// The first writes fill the tile and conflict with nothing. The read is the pattern.
#define SHARED_PATTERN(name, Type, read_at)                                                \
    __global__ void name(Type* out, const Type* in) {                                      \
        __shared__ Type tile[33 * 32];                                                     \
        const unsigned t = threadIdx.x;                                                    \
        const Type value = in[t];                                                          \
        _Pragma("unroll 1") for (int row = 0; row < 33; ++row) tile[row * 32 + t] = value; \
        __syncthreads();                                                                   \
        out[t] = tile[read_at];                                                            \
    }

SHARED_PATTERN(shared_row, float, 31 - t)
SHARED_PATTERN(shared_stride_two, float, 2 * t)
SHARED_PATTERN(shared_column, float, 32 * t)
SHARED_PATTERN(shared_padded_column, float, 33 * t)
SHARED_PATTERN(shared_broadcast, float, t / 8)
SHARED_PATTERN(shared_bytes, char, 31 - t)
SHARED_PATTERN(shared_doubles, double, 31 - t)
SHARED_PATTERN(shared_doubles_stride_two, double, 2 * t)
SHARED_PATTERN(shared_wide, float4, 31 - t)
SHARED_PATTERN(shared_wide_stride_two, float4, 2 * t)

template <class Out, class In, class... More>
void run(void (*kernel)(Out*, const In*, More...), More... more) {
    constexpr size_t size = 1 << 16;
    void *out = nullptr, *in = nullptr;
    cudaMalloc(&out, size);
    cudaMalloc(&in, size);
    cudaMemset(in, 0, size);
    kernel<<<1, 32>>>(static_cast<Out*>(out), static_cast<In*>(in), more...);
}

int main() {
    for (const auto kernel :
         {coalesced, offset_by_one, stride_two, stride_of_a_row, reversed, broadcast,
          four_short_rows, half_idle, repeated_load, shared_row, shared_stride_two, shared_column,
          shared_padded_column, shared_broadcast}) {
        run(kernel);
    }
    for (const auto kernel : {bytes, shared_bytes}) run(kernel);
    for (const auto kernel : {doubles, shared_doubles, shared_doubles_stride_two}) run(kernel);
    for (const auto kernel : {wide, shared_wide, shared_wide_stride_two}) run(kernel);
    run(three_floats);
    run(one_member);
    run(divergent_loop, 8U);
    return cudaDeviceSynchronize();
}
