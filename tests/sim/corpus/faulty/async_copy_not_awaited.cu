#include "../corpus.h"

int main() {
    int* host = nullptr;
    cudaMallocHost(&host, 32 * sizeof(int));
    cudaMemcpyAsync(host, sample<int>(32), 32 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", host[5]);  // PLANTED BUG: race "cudaMemcpyAsync"
}
