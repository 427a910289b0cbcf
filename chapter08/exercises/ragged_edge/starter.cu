#include <mma.h>

using namespace nvcuda;

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    // TODO: take each tile through shared memory.
}
