// C++ leaves these undefined, and a GPU does not. The operands come from memory, so that no
// compiler can fold them.
#include <cmath>
#include <cstdint>

#include "../corpus.h"

__global__ void casts(const float* floats, int count) {
    for (int i = 0; i < count; ++i) {
        const float x = floats[i];
        const double wide = x;
        printf("%d %u %lld %llu | ", (int)x, static_cast<unsigned>(x), (long long)x,
               (unsigned long long)x);
        printf("%d %u | %d %u\n", int(wide), (uint32_t)wide, __double2int_rn(wide),
               __double2uint_rn(wide));
    }
}

__global__ void shifts(const int* counts, int count) {
    for (int i = 0; i < count; ++i) {
        const int n = counts[i];
        printf("%08x %08x %d %llx\n", (1U << n) - 1, ~0U >> n, -8 >> n, 1ULL << n);
    }
}

__global__ void tiny_sum(float* sum, float tiny) { atomicAdd(sum, tiny); }

template <class T>
const T* on_device(std::vector<T> values) {
    T* data = fresh<T>(static_cast<int>(values.size()));
    cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return data;
}

int main() {
    casts<<<1, 1>>>(on_device<float>({-2.5F, 3e9F, -3e9F, 0x1p32F, 1e30F, -INFINITY, NAN}), 7);
    shifts<<<1, 1>>>(on_device<int>({31, 32, 33, 64, 200}), 5);
    float* sum = zeros<float>(1);
    tiny_sum<<<1, 1>>>(sum, 1e-40F);
    show(sum, 1);
}
