#include "../corpus.h"

__global__ void build(int* out) {
    const int n = global_id() + 1;
    int* values = static_cast<int*>(malloc(n * sizeof(int)));
    int* copy = new int[n];
    for (int i = 0; i < n; ++i) values[i] = i * i;
    memcpy(copy, values, n * sizeof(int));
    out[n - 1] = copy[n - 1];
    delete[] copy;
    free(values);
}

int main() {
    int* out = fresh<int>(8);
    build<<<2, 4>>>(out);
    show(out, 8);
}
