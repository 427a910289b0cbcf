#include <mma.h>

using namespace nvcuda;

__global__ void tiles_kernel(float* out, const half* a, const half* b, int m, int n, int k) {
    // TODO: find this warp's tile, sum its products along k, and store it.
}
