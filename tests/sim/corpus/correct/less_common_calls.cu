// The corners of CUDA that samples and course material use now and then.
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cuda.h>
#include <driver_functions.h>

#include "../corpus.h"

namespace cg = cooperative_groups;

static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 == CUDART_VERSION);
static_assert(CUDA_VERSION == CUDART_VERSION);

struct Tagged {
    int id;
    float y, x;
};

__constant__ int in_constant;

template <class Compute>
__global__ void apply(float* out, Compute compute) {
    out[threadIdx.x] = compute(threadIdx.x);
}

__global__ void maths(float x, int* global) {
    __builtin_assume(x > 0);
    const float values[] = {1, 2, 2, 4};
    const double wide[] = {1, 2, 2, 4};
    printf("%.4g %.4g %.4g %.4g %.4g %.4g %.4g\n", erfinvf(x), erfcinvf(x), normcdfinvf(x),
           erfcxf(x), cyl_bessel_i0f(x), cyl_bessel_i1f(x), __tanhf(8 * x));
    printf("%g %g %g %g %g %g\n", erfinv(1.0), erfinv(-1.0), erfcinv(0.0), erfcinv(2.0),
           normcdfinv(0.0), normcdfinv(1.0));
    printf("%g %g %g %g %g %g %g %g %g %g\n", normf(4, values), rnormf(4, values), norm(4, wide),
           rnorm(4, wide), norm4df(1, 2, 2, 4), rnorm4df(1, 2, 2, 4), norm4d(1, 2, 2, 4),
           rnorm4d(1, 2, 2, 4), rnorm3d(0, 3, 4), rhypot(3.0, 4.0));
    printf("%g %a %a\n", fdivide(1, 8), __fmaf_ieee_rd(x, x, 1), __fmaf_ieee_ru(x, x, 1));

    const cuFloatComplex a = make_cuFloatComplex(3, 4), b = make_cuComplex(1, -2);
    const cuDoubleComplex c = cuCfma(cuComplexFloatToDouble(a), cuConj(make_cuDoubleComplex(1, -2)),
                                     make_cuDoubleComplex(1, 1));
    printf("%g %g %g %g %g %g %g %g\n", cuCabsf(a), cuCrealf(cuCdivf(a, b)),
           cuCimagf(cuCdivf(a, b)), cuCimagf(cuCmulf(a, b)), cuCimagf(cuCsubf(a, b)),
           cuCrealf(cuCaddf(a, b)), c.x, c.y);

    const float2 pair = {.x = 1, .y = 2};
    const auto gaps = int4{.y = 5, .w = 7};
    const Tagged own = {.y = 3, .x = 4};
    printf("%g %g, %d %d %d %d, %d %g %g\n", pair.x, pair.y, gaps.x, gaps.y, gaps.z, gaps.w, own.id,
           own.y, own.x);

    __shared__ int in_shared;
    int local = 0;
    const int* const places[] = {global, &in_shared, &in_constant, &local};
    for (const int* p : places) {
        printf("%u%u%u%u ", __isGlobal(p), __isShared(p), __isConstant(p), __isLocal(p));
    }
    printf("%d %d\n", __ldcv(global), __ldlu(global));
}

__global__ void add_vectors([[maybe_unused]] float* sums) {
#if !defined(__NVCC__) || __CUDA_ARCH__ >= 900
    atomicAdd(reinterpret_cast<float4*>(sums), make_float4(1, 2, 3, 4));
    atomicAdd(reinterpret_cast<float2*>(sums + 4), make_float2(5, 6));
#else
    for (int i = 0; i < 6; ++i) atomicAdd(sums + i, i + 1.0f);
#endif
}

__global__ void groups(uint32_t* out) {
    __shared__ cg::block_tile_memory<128> room;
    const cg::thread_block block = cg::this_thread_block(room);
    const auto half = cg::tiled_partition<64>(block);
    const auto warp = cg::tiled_partition<32>(half);
    const auto thirds = cg::binary_partition(warp, threadIdx.x % 3 == 0);
    const auto fifths = cg::labeled_partition(warp, threadIdx.x % 5);
    int all_equal = 0;
    const unsigned same = warp.match_all(blockIdx.x, all_equal);
    out[threadIdx.x] = half.thread_rank() + 3 * half.meta_group_rank() +
                       5 * warp.meta_group_rank() + 7 * thirds.size() + 11 * thirds.thread_rank() +
                       13 * fifths.shfl(threadIdx.x, 1) + same % 1000 + all_equal;
    cg::tiled_partition<128>(block).sync();
    const uint32_t mirrored = out[127 - threadIdx.x];
    block.sync();
    out[threadIdx.x] = mirrored;
}

void streams() {
    int least = 0, greatest = 0, priority = 1, clamped = 1, device = 1;
    unsigned flags = 0;
    unsigned long long first_id = 0, second_id = 0;
    cudaStream_t first = nullptr, second = nullptr;
    cudaDeviceGetStreamPriorityRange(&least, &greatest);
    cudaStreamCreateWithPriority(&first, cudaStreamNonBlocking, -1);
    cudaStreamCreateWithPriority(&second, cudaStreamDefault, -100);
    cudaStreamGetPriority(first, &priority);
    cudaStreamGetPriority(second, &clamped);
    cudaStreamGetFlags(first, &flags);
    cudaStreamGetDevice(first, &device);
    cudaStreamGetId(first, &first_id);
    cudaStreamGetId(second, &second_id);
    printf("%d %d %u %d %d\n", priority, clamped == greatest, flags, device, first_id != second_id);

    unsigned char *from = zeros<unsigned char>(16), *to = nullptr;
    cudaMallocManaged(&to, 16);
    show(cudaStreamAttachMemAsync(second, to));
    cudaMemcpy3DParms copy{};
    copy.srcPtr = make_cudaPitchedPtr(from, 4, 4, 2);
    copy.dstPtr = make_cudaPitchedPtr(to, 4, 4, 2);
    copy.extent = make_cudaExtent(4, 2, 2);
    copy.kind = cudaMemcpyDefault;
    cudaMemset3DAsync(copy.srcPtr, 1, make_cudaExtent(3, 1, 2), second);
    cudaMemset2DAsync(from, 4, 2, 1, 3, second);
    cudaMemcpy3DAsync(&copy, second);
    cudaEvent_t copied = nullptr;
    cudaEventCreate(&copied);
    cudaEventRecordWithFlags(copied, second, cudaEventRecordDefault);
    cudaEventSynchronize(copied);
    show(to, 16);
}

int main() {
    unsigned flags = 0;
    cudaFuncCache preference = cudaFuncCachePreferNone;
    cudaSetDeviceFlags(cudaDeviceScheduleYield);
    cudaGetDeviceFlags(&flags);
    cudaDeviceSetCacheConfig(cudaFuncCachePreferL1);
    cudaDeviceGetCacheConfig(&preference);
    printf("%u %d\n", flags, preference);

    auto* values = zeros<float>(8);
    add_vectors<<<2, 32>>>(values);
    show(values, 6);
    apply<<<1, 8>>>(values, [] __device__(unsigned i) { return 0.5f * i; });
    show(values, 8);
    maths<<<1, 1>>>(0.3f, sample<int>(1));
    auto* ranks = fresh<uint32_t>(128);
    groups<<<1, 128>>>(ranks);
    show(ranks, 128);
    streams();
    show(cudaDeviceSynchronize());
}
