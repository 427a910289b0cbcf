// The ways in which programs use half and half2.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../corpus.h"

__global__ void pairs(half2* out, const half2* in, half* total) {
    __shared__ half tile[32];
    const int t = threadIdx.x;
    half2 v = __hfma2(in[t], __float2half2_rn(0.5f), make_half2(1, 2));
    v += __shfl_xor_sync(~0U, v, 1);
    tile[t] = __low2half(v);
    __syncwarp();
    half sum = 0.0f;
    sum += tile[31 - t];
    ++sum;
    const float2 both = __half22float2(v);
    out[t] = __floats2half2_rn(both.x - static_cast<float>(sum), __high2float(__ldg(&in[t])));
    if (v.x > half(60) && t < 8) atomicAdd(total, __shfl_sync(1U << t, v.y, t));
}

__global__ void widen(float* out, const half* in) {
    const uint4 eight = reinterpret_cast<const uint4*>(in)[threadIdx.x / 8];
    const __nv_bfloat16 coarse(reinterpret_cast<const half*>(&eight)[threadIdx.x % 8]);
    out[threadIdx.x] =
        __bfloat162float(coarse * __nv_bfloat16(3.1f)) + static_cast<int>(in[threadIdx.x]);
}

int main() {
    half *out = fresh<half>(64), *total = zeros<half>(1);
    pairs<<<1, 32>>>(reinterpret_cast<half2*>(out), reinterpret_cast<half2*>(sample<half>(64)),
                     total);
    float* wide = fresh<float>(64);
    widen<<<1, 64>>>(wide, out);
    show(out, 64);
    show(total, 1);
    show(wide, 64);
}
