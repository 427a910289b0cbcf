// Each intrinsic on every pair of 32 words, some at the edges of a lane's range, as one checksum.
#include "../corpus.h"

__device__ unsigned word(int i) {
    const unsigned edges[] = {0,          1,          0x7f7f7f7f, 0x80808080,
                              0xffffffff, 0x7fff8000, 0x80007fff, 0x7fffffff,
                              0x80000000, 0x00ff01fe, 32,         33};
    return i < 12 ? edges[i] : 2654435761U * i * i + 40503U * i;
}

// clang-format off
#define BOTH(EACH, name) EACH(name##2) EACH(name##4)
#define SIGNS(name) BOTH(TWO, name##s) BOTH(TWO, name##u)
#define ORDERS(name) SIGNS(name##lt) SIGNS(name##le) SIGNS(name##gt) SIGNS(name##ge) \
    BOTH(TWO, name##eq) BOTH(TWO, name##ne)
#define TYPES(name) THREE(name##_s32) THREE(name##_u32) THREE(name##_s16x2) THREE(name##_u16x2) \
    THREE(name##_s32_relu) THREE(name##_s16x2_relu)
#define PICKS(pick) TYPES(__vi##pick##3) TYPES(__viadd##pick) \
    TWO(__vi##pick##_s32_relu) TWO(__vi##pick##_s16x2_relu) \
    PICK(__vib##pick##_s32, &p) PICK(__vib##pick##_u32, &p) \
    PICK(__vib##pick##_s16x2, &p, &q) PICK(__vib##pick##_u16x2, &p, &q)
#define DOTS(name, Signed, Unsigned) THREE(name) ROW(name, name(int(a), int(b), int(c))) \
    ROW(name, name(Signed, make_char4(b, b >> 8, b >> 16, b >> 24), int(c))) \
    ROW(name, name(Unsigned, make_uchar4(b, b >> 8, b >> 16, b >> 24), c))
#define ONE(name) ROW(name, name(a))
#define TWO(name) ROW(name, name(a, b))
#define THREE(name) ROW(name, name(a, b, c))
#define PICK(name, ...) ROW(name, (c = name(a, b, __VA_ARGS__), c + 3 * p + 5 * q))
#define ALL \
    BOTH(ONE, __vabs) BOTH(ONE, __vabsss) BOTH(ONE, __vneg) BOTH(ONE, __vnegss) \
    BOTH(TWO, __vadd) BOTH(TWO, __vaddss) BOTH(TWO, __vaddus) BOTH(TWO, __vhaddu) \
    BOTH(TWO, __vsub) BOTH(TWO, __vsubss) BOTH(TWO, __vsubus) \
    SIGNS(__vavg) SIGNS(__vabsdiff) SIGNS(__vsad) SIGNS(__vmin) SIGNS(__vmax) \
    ORDERS(__vcmp) ORDERS(__vset) \
    DOTS(__dp4a, make_char4(a, a >> 8, a >> 16, a >> 24), make_uchar4(a, a >> 8, a >> 16, a >> 24)) \
    DOTS(__dp2a_lo, make_short2(a, a >> 16), make_ushort2(a, a >> 16)) \
    DOTS(__dp2a_hi, make_short2(a, a >> 16), make_ushort2(a, a >> 16)) \
    ROW(__hadd, __hadd(int(a), int(b))) TWO(__rhadd) TWO(__uhadd) TWO(__urhadd) \
    THREE(__funnelshift_lc) THREE(__funnelshift_rc) ROW(__fns, __fns(a, b % 32, int(c % 13) - 6)) \
    ROW(llmin, llmin(int(a), b)) ROW(llmax, llmax(int(a), b)) \
    ROW(ullmin, ullmin(int(a), b)) ROW(ullmax, ullmax(int(a), b)) \
    PICKS(min) PICKS(max)
// clang-format on

__global__ void checksums() {
#define ROW(name, value)                                                          \
    {                                                                             \
        unsigned sum = 0;                                                         \
        for (int i = 0; i < 32 * 32; ++i) {                                       \
            unsigned a = word(i / 32), b = word(i % 32);                          \
            [[maybe_unused]] unsigned c = word(i * 7 % 31);                       \
            [[maybe_unused]] bool p = false, q = false;                           \
            sum = (sum ^ sum >> 15) * 747796405U + unsigned(value) + 0 * (a + b); \
        }                                                                         \
        printf("%s %08x\n", #name, sum);                                          \
    }
    ALL
}

int main() {
    checksums<<<1, 1>>>();
    show(cudaDeviceSynchronize());
}
