#include "../corpus.h"

#define CONFIG(grid, block) <<<grid, block>>>
#define LAUNCH(kernel, ...) kernel<<<1, 4>>>(__VA_ARGS__)

namespace outer::inner {
template <class T, int Step>
__global__ void add(T* out) {
    out[threadIdx.x] += Step;
}
}  // namespace outer::inner

static __global__ void __launch_bounds__(64) bump(int* out) { out[threadIdx.x] += 1; }

extern "C" __global__ void twice(int* out) { out[threadIdx.x] *= 2; }

int main() {
    int* out = zeros<int>(4);
    void (*const table[])(int*) = {bump, twice};
    int next = 0;
    // clang-format off
    bump << <1, 4 >> > (out);
    bump CONFIG(1, 4) (out);
    ::outer::inner::add<int, (8 >> 1)><<<dim3(1), 16 >> 2, 0, nullptr>>>(out);
    bump
        <<<std::vector<std::vector<int>>(1).size(),
           4>>>
        (out);
    // clang-format on
    LAUNCH(twice, out);
    table[next++]<<<1, 4, 0>>>(out);
    (*table[next++])<<<1, 4>>>(out);
    if (next == 2) (bump)<<<1, 4>>>(out);
    void* arguments[] = {&out};
    cudaLaunchKernel(bump, 1, 4, arguments);
    show(out, 4);
    printf("%s %d\n", "bump<<<1, 4>>>(out); __shared__ int x;", next);
}
