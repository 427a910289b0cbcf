// Bodies, options, numbers and tiles.
#include "../cases.cuh"

#include <mma.h>

template <class T>
__global__ void pull_plainly(const float4* bodies, float* out, int n) {
    const float4 own = bodies[thread_number()];
    T pull = 0;
    for (int i = 0; i < n; ++i) {
        const float4 other = bodies[i];
        const T x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
        const T distance = sqrt(x * x + y * y + z * z + T(0.01));
        pull += other.w * (x + y + z) / (distance * distance * distance);
    }
    out[thread_number()] = static_cast<float>(pull);
}

__global__ void pull_from_tiles(const float4* bodies, float* out, int n) {
    __shared__ float4 others[block];
    const float4 own = bodies[thread_number()];
    float pull = 0;
    for (int start = 0; start < n; start += block) {
        others[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
#pragma unroll 16
        for (const float4& other : others) {
            const float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
            const float inverse = rsqrtf(x * x + y * y + z * z + 0.01f);
            pull += other.w * (x + y + z) * inverse * inverse * inverse;
        }
        __syncthreads();
    }
    out[thread_number()] = pull;
}

template <class T>
__global__ void price_options(const float* in, float* out) {
    const T x = in[thread_number()], spot = 50 + 100 * x, years = T(0.5) + x,
            spread = T(0.3) * sqrt(years);
    const T first = (log(spot / 100) + T(0.065) * years) / spread;
    const T price = spot * normcdf(first) - 100 * exp(T(-0.02) * years) * normcdf(first - spread);
    out[thread_number()] = static_cast<float>(price);
}

__global__ void collatz_steps(float* out) {
    int steps = 0;
    for (long long x = thread_number() + 1; x != 1; ++steps) x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    out[thread_number()] = static_cast<float>(steps);
}

// A warp computes Tiles x Tiles tiles, straight from global memory.
template <int Tiles>
__global__ void bfloat_product(const __nv_bfloat16* a, const __nv_bfloat16* b, float* c, int n) {
    namespace wmma = nvcuda::wmma;
    const int left = thread_number() / 32 * 16 * Tiles, top = thread_row() * 16 * Tiles;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, __nv_bfloat16, wmma::row_major> rows[Tiles];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, __nv_bfloat16, wmma::row_major> columns[Tiles];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[Tiles * Tiles];
    for (auto& sum : sums) wmma::fill_fragment(sum, 0);
    for (int k = 0; k < n; k += 16) {
        for (int i = 0; i < Tiles; ++i) {
            wmma::load_matrix_sync(rows[i], &a[(top + 16 * i) * n + k], n);
            wmma::load_matrix_sync(columns[i], &b[k * n + left + 16 * i], n);
        }
        for (int i = 0; i < Tiles * Tiles; ++i) {
            wmma::mma_sync(sums[i], rows[i / Tiles], columns[i % Tiles], sums[i]);
        }
    }
    for (int i = 0; i < Tiles * Tiles; ++i) {
        wmma::store_matrix_sync(&c[(top + i / Tiles * 16) * n + left + i % Tiles * 16], sums[i], n,
                                wmma::mem_row_major);
    }
}

void try_cases() {
    float *in = random_values(16 * million), *out = room_for<float>(16 * million);
    const auto* bodies = reinterpret_cast<const float4*>(in);
    for (const int n : {4096, 65536}) {
        try_case("bodies", "plain", n,
                 [&] { pull_plainly<float><<<n / block, block>>>(bodies, out, n); });
        try_case("bodies", "doubles", n,
                 [&] { pull_plainly<double><<<n / block, block>>>(bodies, out, n); });
        try_case("bodies", "tiles and rsqrtf", n,
                 [&] { pull_from_tiles<<<n / block, block>>>(bodies, out, n); });
    }
    for (const int n : {million / 4, 16 * million}) {
        try_case("options", "floats", n,
                 [&] { price_options<float><<<n / block, block>>>(in, out); });
        try_case("options", "doubles", n,
                 [&] { price_options<double><<<n / block, block>>>(in, out); });
        try_case("collatz", "plain", n, [&] { collatz_steps<<<n / block, block>>>(out); });
    }
    const auto* a = random_values<__nv_bfloat16>(4 * million);
    const auto* b = random_values<__nv_bfloat16>(4 * million);
    for (const int n : {512, 2048}) {
        const dim3 warps(64, 2);
        try_case("bfloat matmul", "a tile a warp", n,
                 [&] { bfloat_product<1><<<dim3(n / 32, n / 32), warps>>>(a, b, out, n); });
        try_case("bfloat matmul", "16 tiles a warp", n,
                 [&] { bfloat_product<4><<<dim3(n / 128, n / 128), warps>>>(a, b, out, n); });
    }
}
