// Products of random tiles, bit for bit: of like magnitudes, of unlike ones, and of tiny ones.
#include <mma.h>

#include "../corpus.h"

using namespace nvcuda::wmma;

constexpr int tiles = 24, slot = 512;

template <int m, int n, int k, class T, class C, class D, class Stored>
__global__ void product(D* d, const Stored* a, const Stored* b, const C* c, bool saturates) {
    fragment<matrix_a, m, n, k, T, row_major> fa;
    fragment<matrix_b, m, n, k, T, col_major> fb;
    fragment<accumulator, m, n, k, C> fc;
    fragment<accumulator, m, n, k, D> fd;
    const int first = blockIdx.x * slot;
    load_matrix_sync(fa, a + first, k);
    load_matrix_sync(fb, b + first, k);
    load_matrix_sync(fc, c + first, n, mem_row_major);
    if constexpr (std::is_same_v<T, precision::tf32>) {  // b is left for the core to cut short
        for (float& x : fa.x) x = __float_to_tf32(x);
    }
    if constexpr (std::is_same_v<D, int>) {
        mma_sync(fd, fa, fb, fc, saturates);
    } else {
        mma_sync(fd, fa, fb, fc);
    }
    store_matrix_sync(d + first, fd, n, mem_row_major);
}

unsigned long long next_word() {
    static unsigned long long state = 1;
    return (state = state * 6364136223846793005 + 1442695040888963407) >> 11;
}

// A tile's exponents lie within `spread` of `centre`, which depend on the tile's number.
template <class T>
T* random_tiles(int tiny) {
    T* values = nullptr;
    cudaMallocManaged(&values, tiles * slot * sizeof(T));
    for (int i = 0; i < tiles * slot; ++i) {
        const int kind = i / slot % 4,
                  spread = kind == 0   ? 1
                           : kind == 1 ? 12
                                       : 5,
                  centre = kind == 2 ? tiny : 0;
        const double unit = ldexp(static_cast<double>(next_word()), -52) - 1;
        if constexpr (std::is_integral_v<T>) {
            values[i] =
                static_cast<T>(sizeof(T) == 1 ? next_word() : next_word() % 99'999 + 0x7fff3cb0);
        } else {
            const int exponent = centre + 3 - static_cast<int>(next_word() % spread);
            values[i] =
                static_cast<T>(kind == 3 && next_word() % 3 == 0 ? 0 : ldexp(unit, exponent));
        }
    }
    return values;
}

template <int m, int n, int k, class T, class C, class D = C, class Stored = T>
void show_product(const char* name, int tiny = 0, int tiny_sum = 0, bool saturates = false) {
    const Stored *a = random_tiles<Stored>(tiny), *b = random_tiles<Stored>(tiny_sum - tiny);
    D* d = zeros<D>(tiles * slot);
    product<m, n, k, T><<<tiles, 32>>>(d, a, b, random_tiles<C>(tiny_sum), saturates);
    std::vector<unsigned char> bytes(tiles * slot * sizeof(D));
    cudaMemcpy(bytes.data(), d, bytes.size(), cudaMemcpyDeviceToHost);
    unsigned sums[4] = {};
    for (size_t i = 0; i < bytes.size(); ++i) {
        unsigned& sum = sums[i / sizeof(D) / slot % 4];
        sum = (sum ^ bytes[i]) * 16777619;
    }
    printf("%dx%dx%d %-19s %08x %08x %08x %08x\n", m, n, k, name, sums[0], sums[1], sums[2],
           sums[3]);
}

template <int m, int n>
void show_shape() {
    show_product<m, n, 16, half, float>("half to float", -17, -20);
    show_product<m, n, 16, half, half>("half to half", -17, -20);
    show_product<m, n, 16, half, half, float>("half, half to float", -17, -20);
    show_product<m, n, 16, half, float, half>("half, float to half", -17, -20);
    show_product<m, n, 16, __nv_bfloat16, float>("bfloat16", -128, -135);
    show_product<m, n, 16, signed char, int>("int8, wrapping");
    show_product<m, n, 16, unsigned char, int>("uint8, saturating", 0, 0, true);
}

int main() {
    show_shape<16, 16>();
    show_shape<32, 8>();
    show_shape<8, 32>();
    show_product<16, 16, 8, precision::tf32, float, float, float>("tf32", -128, -135);
    show_product<8, 8, 4, double, double>("double", -500, -1030);
}
