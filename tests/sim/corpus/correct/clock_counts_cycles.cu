#include "../corpus.h"

// Were clock() in microseconds, this would take minutes.
__global__ void spin(int* out) {
    const clock_t start = clock();
    while (static_cast<unsigned>(clock() - start) < 100'000'000) continue;
    *out = 1;
}

int main() {
    int* out = fresh<int>(1);
    spin<<<1, 1>>>(out);
    show(out, 1);
}
