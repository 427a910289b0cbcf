// Each kernel is held back by one thing. A comment names it, on the line that is to blame.
#include <mma.h>

constexpr int block = 256, million = 1 << 20;

__device__ int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void copy(const float4* in, float4* out) {
    const int i = thread_number();
    out[i] = in[i];  // DRAM
}

__global__ void scatter(const float* in, float* out) {
    const float value = in[thread_number()];
    out[threadIdx.x * 4096 + blockIdx.x] = value;  // L2
}

template <int Stride>
__global__ void walk_banks(float* out) {
    __shared__ float words[32 * block];
    volatile float* const own = &words[threadIdx.x * Stride];
    *own = 1;
    float sum = 0;
    for (int i = 0; i < 64; ++i) sum += *own;  // shared memory
    out[thread_number()] = sum;
}

template <class T>
__global__ void square(const float* in, float* out) {
    T x = in[thread_number()];
    for (int i = 0; i < 512; ++i) x = x * x + x;  // arithmetic
    out[thread_number()] = static_cast<float>(x);
}

__global__ void sines(const float* in, float* out) {
    float x = in[thread_number()];
    for (int i = 0; i < 128; ++i) x = __sinf(x);  // special functions
    out[thread_number()] = x;
}

__global__ void products(float* out) {
    namespace wmma = nvcuda::wmma;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::fill_fragment(a, 1);
    wmma::fill_fragment(b, 1);
    wmma::fill_fragment(c, 0);
    for (int i = 0; i < 32; ++i) wmma::mma_sync(c, a, b, c);  // tensor cores
    out[thread_number()] = c.x[0];
}

__global__ void count(float* total) {
    atomicAdd(total, 1.0f);  // atomics
}

__global__ void chase(const int* next, int* out) {
    int place = 0;
    for (int i = 0; i < 2000; ++i) place = next[place] + 64 * i;  // latency
    *out = place;
}

__global__ void nothing() {}

__global__ void waits() {
    __nanosleep(100);  // not covered
}

int main() {
    constexpr size_t bytes = size_t{64} * million;
    float *in = nullptr, *out = nullptr;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);
    const int blocks = million / block;
    copy<<<4 * blocks, block>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out));
    scatter<<<blocks, block>>>(in, out);
    walk_banks<32><<<blocks / 4, block>>>(out);
    square<float><<<blocks / 4, block>>>(in, out);
    sines<<<blocks / 4, block>>>(in, out);
    products<<<blocks / 4, block>>>(out);
    count<<<blocks / 16, block>>>(out);
    chase<<<1, 1>>>(reinterpret_cast<int*>(in), reinterpret_cast<int*>(out));
    nothing<<<1, 1>>>();
    walk_banks<1><<<blocks / 4, block>>>(out);
    square<double><<<blocks / 4, block>>>(in, out);
    waits<<<1, 1>>>();
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
