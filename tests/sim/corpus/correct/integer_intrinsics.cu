#include "../corpus.h"

__global__ void compute(double* out, unsigned x, int y) {
    const unsigned long long wide = x * 0x100000001ULL;
    const long long results[] = {__popc(x),
                                 __popcll(wide),
                                 __clz(y),
                                 __clz(0),
                                 __clzll(y),
                                 __ffs(y),
                                 __ffsll(0),
                                 __brev(x),
                                 __umulhi(x, x),
                                 __mulhi(y, 123456789),
                                 __mul24(y, 70000),
                                 __umul24(x, 3),
                                 __sad(y, 5, 1),
                                 __byte_perm(x, 0xaabbccdd, 0x7250),
                                 __funnelshift_l(x, 9, 36),
                                 __funnelshift_r(x, 9, 4),
                                 static_cast<unsigned>(__umul64hi(wide, wide)),
                                 __mul64hi(y, 1LL << 62),
                                 min(x, 7),
                                 max(y, -9),
                                 abs(y)};
    for (const long long result : results) *out++ = static_cast<double>(result);
}

int main() {
    double* out = fresh<double>(21);
    compute<<<1, 1>>>(out, 0xdeadbee0, -4000);
    show(out, 12);
    show(out + 12, 9);
}
