#include "../corpus.h"

__global__ void count_down(volatile unsigned* out) {
    for (unsigned i = 9; i != 0; i -= 2) *out = i;  // PLANTED BUG: timeout "never ends"
}

int main() {
    count_down<<<1, 1>>>(fresh<unsigned>(1));
    cudaDeviceSynchronize();
}
