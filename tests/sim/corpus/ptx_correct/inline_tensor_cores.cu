// One warp multiplies a 16 x 64 matrix by a 64 x 8 one, which is stored by columns.
#include <cuda_fp16.h>

#include "../corpus.h"

constexpr int depth = 64, step = 16;

__device__ unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

__device__ void copy_eight(half* to, const half* from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from));
}

__global__ void multiply(const half* a, const half* b, float* c) {
    __shared__ alignas(16) half a_tiles[2][16][step], b_tiles[2][8][step];
    const unsigned lane = threadIdx.x, row = lane / 2, column = lane % 2 * 8;
    const auto fetch = [&](int k) {
        const int stage = k / step % 2;
        if (k < depth) copy_eight(&a_tiles[stage][row][column], a + row * depth + k + column);
        if (k < depth && row < 8) {
            copy_eight(&b_tiles[stage][row][column], b + row * depth + k + column);
        }
        asm volatile("cp.async.commit_group;");
    };

    float sums[4] = {};
    fetch(0);
    for (int k = 0; k < depth; k += step) {
        fetch(k + step);
        asm volatile("cp.async.wait_group 1;" ::: "memory");
        __syncthreads();
        const int stage = k / step % 2;
        unsigned x[4], y[2];
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                     : "r"(shared_address(&a_tiles[stage][lane % 16][lane / 16 * 8])));
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                     : "=r"(y[0]), "=r"(y[1])
                     : "r"(shared_address(&b_tiles[stage][lane % 8][lane / 8 % 2 * 8])));
        asm volatile(
            "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
            "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
            : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
        __syncthreads();
    }
    for (int i = 0; i < 4; ++i) c[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = sums[i];
}

int main() {
    auto* c = fresh<float>(16 * 8);
    multiply<<<1, 32>>>(sample<half>(16 * depth), sample<half>(8 * depth), c);
    show(c, 16 * 8);
}
