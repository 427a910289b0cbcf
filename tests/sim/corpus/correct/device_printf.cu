#include "../corpus.h"

__global__ void greet(const char* name) {
    if (threadIdx.x == 2) printf("only %s\n", name);
    printf("thread %u of %u: %5.2f %s\n", threadIdx.x, blockDim.x, threadIdx.x / 3.0, "ok");
    __syncthreads();
    if (threadIdx.x == 0) printf("%d\n", printf("%d%% of %d\n", 50, 8));
}

int main() {
    char* name = fresh<char>(4);
    cudaMemcpy(name, "two", 4, cudaMemcpyHostToDevice);
    greet<<<1, 4>>>(name);
    printf("the host is first\n");
    cudaDeviceSynchronize();
    printf("and last\n");
}
