#include "../corpus.h"

struct Range {
    int first, last;
};

__global__ void span(int* out, Range range, const int* extra, int scale = 10) {
    range.first += global_id();  // each thread has its own copy
    out[threadIdx.x] = (range.last - range.first) * scale + (extra != nullptr ? *extra : 0);
}

__global__ void store(int* out, int value) { *out = value; }
__global__ void store(int* out, float value) { *out = static_cast<int>(-value); }

template <class T, class... More>
__global__ void total(T* out, const int* unused, More... more) {
    *out = (more + ...) + (unused != nullptr);
}

// NOLINTBEGIN(modernize-use-nullptr): 0 and NULL are the point
int main() {
    int* out = fresh<int>(8);
    int evaluated = 0;
    span<<<1, 2>>>(out, {1, 9}, 0, ++evaluated);
    span<<<1, 2>>>(out + 2, Range{2, 5}, NULL);
    store<<<1, 1>>>(out + 4, 7);
    store<<<1, 1>>>(out + 5, 7.0f);
    total<<<1, 1>>>(out + 6, NULL, 1, 2, 3);
    total<int><<<1, 1>>>(out + 7, out, evaluated);
    show(out, 8);
}
// NOLINTEND(modernize-use-nullptr)
