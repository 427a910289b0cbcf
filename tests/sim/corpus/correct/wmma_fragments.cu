// Which elements of a tile each lane holds, for every fragment and layout.
#include <mma.h>

#include "../corpus.h"

using namespace nvcuda::wmma;

template <class Fragment, class T>
__global__ void elements(int* out, const T* tile, int layout) {
    Fragment f;
    if constexpr (std::is_same_v<T, int>) {
        load_matrix_sync(f, tile, 32, layout_t(layout));
    } else {
        load_matrix_sync(f, tile, 32);
    }
    for (int i = 0; i < f.num_elements; ++i)
        out[threadIdx.x * f.num_elements + i] = static_cast<float>(f.x[i]);
}

template <class Fragment, class T>
__global__ void numbered(T* out, int layout) {
    Fragment f;
    for (int i = 0; i < f.num_elements; ++i)
        f.x[i] = static_cast<int>(threadIdx.x) * f.num_elements + i;
    store_matrix_sync(out, f, 32, layout_t(layout));
}

// Once with each element's line for its value, and once with its place in the line.
template <class Fragment, class T>
void show_loaded(int layout = 0) {
    for (const int divisor : {32, 1}) {
        std::vector<T> values(32 * 32);
        for (int i = 0; i < 32 * 32; ++i) values[i] = static_cast<T>(i / divisor % 32);
        T* tile = fresh<T>(32 * 32);
        cudaMemcpy(tile, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
        int* out = fresh<int>(32 * Fragment::num_elements);
        elements<Fragment><<<1, 32>>>(out, tile, layout);
        show(out, 32 * Fragment::num_elements);
    }
}

template <int m, int n, int k, class T, class Stored = T>
void show_operands(const char* name) {
    printf("%dx%dx%d %s\n", m, n, k, name);
    show_loaded<fragment<matrix_a, m, n, k, T, row_major>, Stored>();
    show_loaded<fragment<matrix_a, m, n, k, T, col_major>, Stored>();
    show_loaded<fragment<matrix_b, m, n, k, T, row_major>, Stored>();
    show_loaded<fragment<matrix_b, m, n, k, T, col_major>, Stored>();
}

template <int m, int n, int k, class T>
void show_stored(const char* name) {
    printf("%dx%dx%d sums in %s\n", m, n, k, name);
    for (const layout_t layout : {mem_row_major, mem_col_major}) {
        T* out = zeros<T>(32 * 32);
        numbered<fragment<accumulator, m, n, k, T>><<<1, 32>>>(out, layout);
        show(out, 32 * 32);
        if constexpr (std::is_same_v<T, int>)
            show_loaded<fragment<accumulator, m, n, k, T>, T>(layout);
    }
}

template <int m, int n>
void show_shape() {
    show_operands<m, n, 16, half>("half");
    show_operands<m, n, 16, __nv_bfloat16>("bfloat16");
    show_operands<m, n, 16, signed char>("int8");
    show_stored<m, n, 16, half>("half");
    show_stored<m, n, 16, float>("float");
    show_stored<m, n, 16, int>("int");
}

int main() {
    show_shape<16, 16>();
    show_shape<32, 8>();
    show_shape<8, 32>();
    show_operands<16, 16, 8, precision::tf32, float>("tf32");
    show_stored<16, 16, 8, float>("float");
    show_operands<8, 8, 4, double>("double");
    show_stored<8, 8, 4, double>("double");
}
