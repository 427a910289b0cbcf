// Every FP16 and BF16 value through every conversion and operation. Each line is a checksum.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../corpus.h"

using Word = unsigned long long;
constexpr int groups = 8;

__device__ Word mixed(Word sum, Word value) {
    return ((sum ^ sum >> 29) + value) * 0x9E3779B97F4A7C15;
}

// A float just below, at, and just above both this value and the tie after it.
#define CHECKSUMS(kernel, T, name)                                                               \
    __global__ void kernel(Word* sums) {                                                         \
        const unsigned i = global_id();                                                          \
        const T x = __ushort_as_##name(i), y = __ushort_as_##name(i * 40503 >> 3),               \
                z = __ushort_as_##name(i * 2654435761U >> 11);                                   \
        Word sum[groups] = {};                                                                   \
        const auto add = [&](int group, std::initializer_list<T> values) {                       \
            for (const T& v : values) sum[group] = mixed(sum[group], __##name##_as_ushort(v));   \
        };                                                                                       \
        const float f = __##name##2float(x), next = __##name##2float(__ushort_as_##name(i + 1)); \
        sum[0] = __float_as_uint(f);                                                             \
        for (const float centre : {f, static_cast<float>((double{f} + next) / 2)}) {             \
            for (int step = -1; step <= 1 && !isnan(centre); ++step) {                           \
                const float g = __uint_as_float(__float_as_uint(centre) + step);                 \
                add(1, {__float2##name##_rn(g), __float2##name##_rz(g), __float2##name##_rd(g),  \
                        __float2##name##_ru(g)});                                                \
                add(2, {__double2##name(centre * (1 + step * 0x1p-40))});                        \
            }                                                                                    \
        }                                                                                        \
        add(1, {__float2##name(f * 3), __float2##name##_rz(f * 3), __float2##name##_ru(f / 4)}); \
        for (const Word v : {Word(__##name##2int_rn(x)), Word(__##name##2int_rd(x)),             \
                             Word(__##name##2uint_ru(x)), Word(__##name##2short_rz(x)),          \
                             Word(__##name##2ll_rn(x)), Word(__##name##2ull_rz(x))}) {           \
            sum[3] = mixed(sum[3], v);                                                           \
        }                                                                                        \
        add(4, {__int2##name##_rn(i * 3 - 99'999), __uint2##name##_rz(i * i),                    \
                __ll2##name##_rn((Word{i} << 48) + 1), __ull2##name##_ru((Word{i} << 47) + 1)}); \
        add(5, {__hadd_rn(x, y), __hsub_rn(x, y), __hmul_rn(x, y), __hfma(x, y, z), x / y});     \
        add(6, {__hmin(x, y), __hmax(x, y), __hmax_nan(x, y), __hadd_sat(x, y), hrint(x),        \
                hfloor(x), __hfma_relu(x, y, z)});                                               \
        if (!__hisnan(x)) add(6, {-x, __habs(x), __hmax(x, -x)});                                \
        for (const int v : {+(x < y), +(x != y), +__hne(x, y), +__hgeu(x, y), __hisinf(x)}) {    \
            sum[7] = mixed(sum[7], v);                                                           \
        }                                                                                        \
        for (int k = 0; k < groups; ++k) atomicAdd(&sums[k], mixed(mixed(sum[k], i), 0));        \
    }

CHECKSUMS(fp16_kernel, __half, half)
CHECKSUMS(bf16_kernel, __nv_bfloat16, bfloat16)

int main() {
    const char* names[groups] = {"to float",      "from float", "from double", "to integers",
                                 "from integers", "arithmetic", "choices",     "comparisons"};
    Word* sums = nullptr;
    cudaMallocManaged(&sums, 2 * groups * sizeof(Word));
    cudaMemset(sums, 0, 2 * groups * sizeof(Word));
    fp16_kernel<<<256, 256>>>(sums);
    bf16_kernel<<<256, 256>>>(sums + groups);
    cudaDeviceSynchronize();
    for (int k = 0; k < groups; ++k)
        printf("%-13s %016llx %016llx\n", names[k], sums[k], sums[groups + k]);
}
