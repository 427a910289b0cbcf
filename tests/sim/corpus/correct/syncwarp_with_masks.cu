// Lane 0's value reaches lane 2 only by way of lane 1.
#include "../corpus.h"

__global__ void relay(int* data) {
    const unsigned lane = threadIdx.x;
    if (lane == 0) data[0] = 7;
    if (lane <= 1) __syncwarp(0b011);
    if (lane == 1 || lane == 2) __syncwarp(0b110);
    if (lane == 2) data[1] = data[0] + 1;
}

int main() {
    int* data = fresh<int>(2);
    relay<<<1, 32>>>(data);
    show(data, 2);
}
