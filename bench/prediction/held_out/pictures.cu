// Jobs on pictures and on records, in which the layout of memory matters.
#include "../cases.cuh"

constexpr int taps = 33;

__global__ void grey_by_bytes(const unsigned char* colours, unsigned char* greys) {
    const unsigned char* const pixel = colours + size_t{4} * thread_number();
    greys[thread_number()] =
        static_cast<unsigned char>(0.3 * pixel[0] + 0.6 * pixel[1] + 0.1 * pixel[2]);
}

__device__ unsigned grey_of(unsigned pixel) {
    return (77 * (pixel & 255) + 153 * (pixel >> 8 & 255) + 26 * (pixel >> 16 & 255)) >> 8;
}

__global__ void grey_by_fours(const uint4* colours, unsigned* greys) {
    const uint4 four = colours[thread_number()];
    greys[thread_number()] =
        grey_of(four.x) | grey_of(four.y) << 8 | grey_of(four.z) << 16 | grey_of(four.w) << 24;
}

// A particle has three coordinates, three speeds and two more fields.
__global__ void move_particles(float* fields, size_t next_particle, size_t next_field) {
    float* const particle = fields + thread_number() * next_particle;
    for (int axis = 0; axis < 3; ++axis) {
        particle[axis * next_field] += 0.01f * particle[(axis + 3) * next_field];
    }
}

__global__ void filter_in_place(const float* in, const float* weights, float* out) {
    const int i = thread_number();
    out[i] = 0;
    for (int tap = 0; tap < taps; ++tap) out[i] += weights[tap] * in[i + tap];
}

__global__ void filter_from_a_tile(const float* in, const float* weights, float* out) {
    __shared__ float tile[block + taps], near_weights[taps];
    const int i = thread_number();
    tile[threadIdx.x] = in[i];
    if (threadIdx.x < taps) {
        tile[block + threadIdx.x] = in[block + i];
        near_weights[threadIdx.x] = weights[threadIdx.x];
    }
    __syncthreads();
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) sum += near_weights[tap] * tile[threadIdx.x + tap];
    out[i] = sum;
}

void try_cases() {
    float *in = random_values(128 * million), *out = room_for<float>(16 * million);
    const float* weights = random_values(taps);
    for (const int n : {million / 2, 16 * million}) {
        const int blocks = n / block;
        try_case("grey", "bytes and doubles", n, [&] {
            grey_by_bytes<<<blocks, block>>>(reinterpret_cast<unsigned char*>(in),
                                             reinterpret_cast<unsigned char*>(out));
        });
        try_case("grey", "four pixels", n, [&] {
            grey_by_fours<<<blocks / 4, block>>>(reinterpret_cast<uint4*>(in),
                                                 reinterpret_cast<unsigned*>(out));
        });
        try_case("particles", "records", n, [&] { move_particles<<<blocks, block>>>(in, 8, 1); });
        try_case("particles", "arrays", n, [&] { move_particles<<<blocks, block>>>(in, 1, n); });
        try_case("filter", "in place", n,
                 [&] { filter_in_place<<<blocks, block>>>(in, weights, out); });
        try_case("filter", "a tile", n,
                 [&] { filter_from_a_tile<<<blocks, block>>>(in, weights, out); });
    }
}
