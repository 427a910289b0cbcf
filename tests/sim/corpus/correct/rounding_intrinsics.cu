#include "../corpus.h"

__global__ void compute(double* out, float x, float nan) {
    const float third = __fdiv_rn(1, 3);
    const int whole[] = {__float2int_rn(x),   __float2int_rn(x + 1), __float2int_rz(-x),
                         __float2int_rd(-x),  __float2int_ru(x),     __float2int_rn(x * 1e20f),
                         __float2int_rn(nan), __double2hiint(x)};
    const float real[] = {__fadd_rd(third, x),
                          __fadd_ru(third, x),
                          __fmul_rz(third, x),
                          __fmaf_rn(third, 3, -1),
                          __fsqrt_rd(x),
                          __frcp_ru(x),
                          __saturatef(x),
                          __saturatef(nan),
                          min(nan, x),
                          __int2float_rz(0x7fffffff),
                          __double2float_ru(0.1),
                          __uint_as_float(0x40490fdb)};
    for (const int value : whole) *out++ = value;
    for (const float value : real) *out++ = value;
}

int main() {
    double* out = fresh<double>(20);
    compute<<<1, 1>>>(out, 2.5f, nanf(""));
    show(out, 8);
    show(out + 8, 12);
}
