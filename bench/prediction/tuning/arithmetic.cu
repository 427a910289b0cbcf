// Kernels that compute much and move little.
#include "../cases.cuh"

// Each version applies its rule again and again to a thread's own value.
template <class T, class Rule>
__global__ void iterate(const float* in, float* out, int rounds, Rule rule) {
    T x = static_cast<T>(1000 * in[thread_number()]) + 1;
    for (int round = 0; round < rounds; ++round) x = rule(x);
    out[thread_number()] = static_cast<float>(x);
}

__global__ void mandelbrot(float* out, int side, int most) {
    const float real = 3.0f * thread_number() / side - 2,
                imaginary = 2.0f * thread_row() / side - 1;
    float x = 0, y = 0;
    int count = 0;
    for (; count < most && x * x + y * y < 4; ++count) {
        const float next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
    }
    out[thread_row() * side + thread_number()] = static_cast<float>(count);
}

// With a `width` of 1 the lanes of a warp take four paths, and with 32 they all take one.
__global__ void four_paths(const float* in, float* out, int width, int rounds) {
    float x = in[thread_number()];
    const unsigned path = threadIdx.x / width % 4;
    if (path == 0) {
        for (int i = 0; i < rounds; ++i) x = x * 0.5f + 1;
    }
    if (path == 1) {
        for (int i = 0; i < rounds; ++i) x = x * x * 0.5f;
    }
    if (path == 2) {
        for (int i = 0; i < rounds; ++i) x = fmaxf(x - 0.1f, 0.2f);
    }
    if (path == 3) {
        for (int i = 0; i < rounds; ++i) x = 1 - x * x;
    }
    out[thread_number()] = x;
}

// An index that is not known when it is compiled puts the array in local memory.
__global__ void own_counts(const float* in, float* out, int rounds) {
    float counts[64] = {};
    unsigned state = thread_number();
    for (int round = 0; round < rounds; ++round) counts[(state = scrambled(state)) % 64] += 1;
    out[thread_number()] = counts[state % 64] + in[thread_number()];
}

// With room for many blocks, a thread has too few registers for its values, and spills them.
template <int Blocks>
__global__ void __launch_bounds__(block, Blocks)
    many_values(const float* in, float* out, int rounds) {
    constexpr int count = 48;
    float x[count], sum = 0;
    for (int i = 0; i < count; ++i) x[i] = in[i * block + threadIdx.x];
#pragma unroll 1
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i < count; ++i) x[i] = x[i] * x[(i + 7) % count] + 0.1f;
    }
    for (const float value : x) sum += value;
    out[thread_number()] = sum;
}

__global__ void chase(const unsigned* next, float* out, unsigned mask, int steps) {
    unsigned place = thread_number();
    for (int step = 0; step < steps; ++step) place = (next[place] + step) & mask;
    out[thread_number()] = static_cast<float>(place);
}

template <class T, class Rule>
void try_rule(const char* job, const char* version, const float* in, float* out, Rule rule) {
    for (const int n : {2048, 4 * million}) {
        try_case(job, version, n, [&] { iterate<T><<<n / block, block>>>(in, out, 500, rule); });
    }
}

void try_cases() {
    float *in = random_values(4 * million), *out = room_for<float>(4 * million);
    using Wide = unsigned long long;
    const unsigned divisor = 1'000'003;
    try_rule<float>("halve", "float", in, out, [] __device__(float x) { return x * 0.5f + 1; });
    try_rule<float>("halve", "double literals", in, out,
                    [] __device__(float x) { return x * 0.3 + 1.1; });
    try_rule<double>("halve", "double", in, out, [] __device__(double x) { return x * 0.5 + 1; });
    try_rule<float>("sine", "sinf", in, out, [] __device__(float x) { return sinf(x) + 1; });
    try_rule<float>("sine", "__sinf", in, out, [] __device__(float x) { return __sinf(x) + 1; });
    try_rule<double>("sine", "double", in, out, [] __device__(double x) { return sin(x) + 1; });
    try_rule<float>("root", "sqrtf", in, out, [] __device__(float x) { return 2 / sqrtf(x); });
    try_rule<float>("root", "rsqrtf", in, out, [] __device__(float x) { return 2 * rsqrtf(x); });
    try_rule<double>("root", "double", in, out, [] __device__(double x) { return 2 / sqrt(x); });
    try_rule<unsigned>("mix", "shifts", in, out,
                       [] __device__(unsigned x) { return scrambled(x); });
    try_rule<unsigned>("mix", "remainders", in, out,
                       [=] __device__(unsigned x) { return divisor % (x | 1) + 77; });
    try_rule<Wide>("mix", "64 bits", in, out,
                   [] __device__(Wide x) { return (x ^ x >> 30) * 0xbf58476d1ce4e5b9; });

    for (const int side : {512, 2048}) {
        const dim3 grid(side / 16, side / 16);
        try_case("mandelbrot", "plain", side,
                 [&] { mandelbrot<<<grid, dim3(16, 16)>>>(out, side, 500); });
    }
    try_case("paths", "by lane", million,
             [&] { four_paths<<<million / block, block>>>(in, out, 1, 400); });
    try_case("paths", "by warp", million,
             [&] { four_paths<<<million / block, block>>>(in, out, 32, 400); });
    try_case("own array", "plain", million,
             [&] { own_counts<<<million / block, block>>>(in, out, 100); });
    try_case("many values", "in registers", million,
             [&] { many_values<1><<<million / block, block>>>(in, out, 50); });
    try_case("many values", "spilled", million,
             [&] { many_values<8><<<million / block, block>>>(in, out, 50); });
    const auto* next = filled<unsigned>(64 * million, scrambled, 4 * million);
    for (const int length : {4096, million, 64 * million}) {
        try_case("chase", "one warp", length,
                 [&] { chase<<<1, 32>>>(next, out, length - 1, 2000); });
    }
}
