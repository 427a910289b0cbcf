#include "../corpus.h"

template <class T>
__device__ T next_of(const T* values, int i) {
    return values[i + 1];  // PLANTED BUG: out-of-bounds "shift<<<1, 32>>>"
}

__global__ void shift(double* out, const double* in) {
    out[global_id()] = next_of(in, global_id());
}

int main() {
    shift<<<1, 32>>>(fresh<double>(32), sample<double>(32));
    cudaDeviceSynchronize();
}
