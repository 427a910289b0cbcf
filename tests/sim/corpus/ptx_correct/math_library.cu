// The math functions come as PTX, so they give a GPU's bits unless they use an approximate
// instruction. Sums and products are fused as on a GPU.
#include "../corpus.h"

constexpr int n = 512;

template <class T>
__global__ void compute(int which, unsigned* out) {
    const T x = T(0.37) * static_cast<T>(global_id()) - 90, y = x / 7 + T(0.1);
    const T results[] = {x * y + 1,     x * x - y * y, sin(x),       cos(x),
                         sqrt(fabs(x)), fmod(x, y),    log(fabs(x)), (x * y + y) * x - y / x};
    unsigned low_bits = 0;
    memcpy(&low_bits, &results[which], sizeof low_bits);
    out[global_id()] = low_bits;
}

int main() {
    auto* out = fresh<unsigned>(n);
    for (int which = 0; which < 8; ++which) {
        compute<float><<<2, n / 2>>>(which, out);
        show(out, n);
        compute<double><<<2, n / 2>>>(which, out);
        show(out, n);
    }
}
