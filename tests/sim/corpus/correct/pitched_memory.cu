#include "../corpus.h"

__global__ void add_row(char* base, size_t pitch) {
    reinterpret_cast<int*>(base + threadIdx.y * pitch)[threadIdx.x] += threadIdx.y;
}

int main() {
    int host[3][5] = {{1, 2}, {3, 4}, {5, 6}};
    char* matrix = nullptr;
    size_t pitch = 0;
    cudaMallocPitch(&matrix, &pitch, sizeof host[0], 3);
    cudaMemcpy2D(matrix, pitch, host, sizeof host[0], sizeof host[0], 3, cudaMemcpyHostToDevice);
    cudaMemset2D(matrix, pitch, 0, sizeof(int), 2);
    add_row<<<1, dim3(5, 3)>>>(matrix, pitch);
    cudaMemcpy2D(host, sizeof host[0], matrix, pitch, sizeof host[0], 3, cudaMemcpyDeviceToHost);
    for (const auto& row : host) printf("%d %d %d\n", row[0], row[1], row[4]);
    printf("%zu\n", pitch);
}
