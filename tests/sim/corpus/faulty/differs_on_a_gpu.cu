// What the simulator cannot make behave as on a GPU, it names.
#include "../corpus.h"

__global__ void implicit_conversion(int* out, float large) {
    *out = large;  // PLANTED BUG: differs-on-gpu "does not fit"
}

__global__ void shift_in_place(unsigned* bits, int count) {
    *bits <<= count;  // PLANTED BUG: differs-on-gpu "shifted by 32"
}

__global__ void print_size() {
    printf("%zu\n", sizeof(int));  // PLANTED BUG: differs-on-gpu "%zu"
}

int main() {
    implicit_conversion<<<1, 1>>>(fresh<int>(1), 3e9F);
    shift_in_place<<<1, 1>>>(zeros<unsigned>(1), 32);
    print_size<<<1, 1>>>();
    cudaDeviceSynchronize();
}
