// Each variable here starts with no value, or is indexed to its very end, and none is misused.
#include "../corpus.h"

struct Best {
    float value;
    int index, spare;
};

__device__ void split(int x, int& high, int* low) {
    high = x / 10;
    *low = x % 10;
}

__device__ int sum_of(const int* first, const int* last) {
    int sum = 0;
    for (; first != last; ++first) sum += *first;
    return sum;
}

__device__ int index_of(Best best) { return best.index; }
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ int negated(int x) { return -x; }

__global__ void set_elsewhere(const int* in, int* out) {
    const int i = global_id();
    int high, low, window[4];
    split(in[i], high, &low);
    for (int& element : window) element = high;
    float sine, cosine;
    sincosf(0, &sine, &cosine);

    Best best, copy;
    best.index = low;
    copy = best;

    int previous, current;
    for (int k = 0; k < 3; ++k) {
        previous = current;
        current = k;
    }
    int (*const function)(int) = negated;
    out[i] = sum_of(window, &window[4]) + static_cast<int>(cosine) + index_of(copy) + previous +
             function(factorial(5));
}

// Only lane 0's value is ever taken.
__global__ void broadcast(const int* in, int* out) {
    int value;
    if (threadIdx.x % 32 == 0) value = in[threadIdx.x];
    value = __shfl_sync(~0U, value, 0);
    out[global_id()] = value;
}

int main() {
    int *in = sample<int>(64), *out = fresh<int>(64);
    set_elsewhere<<<2, 32>>>(in, out);
    show(out, 64);
    broadcast<<<1, 64>>>(in, out);
    show(out, 64);
}
