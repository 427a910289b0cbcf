#include "../corpus.h"

__global__ void add(float* sum, const float* a, const float* __restrict__ b, int n) {
    const int i = global_id();
    if (i < n) sum[i] = a[i] + __ldg(&b[i]);
}

int main() {
    float* sum = fresh<float>(1000);
    add<<<ceil(1000 / 256.0), 256>>>(sum, sample<float>(1000), sample<float>(1000), 1000);
    show(sum, 1000);
}
