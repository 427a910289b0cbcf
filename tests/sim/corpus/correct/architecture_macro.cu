#include "../corpus.h"

__host__ __device__ int where() {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 2;
#endif
}

__global__ void ask(int* out) {
    out[0] = where();
#if __CUDA_ARCH__ >= 600
    out[1] = __LINE__;
#endif
}

int main() {
    int* out = zeros<int>(2);
    ask<<<1, 1>>>(out);
    show(out, 2);
    printf("%d\n", where());
}
