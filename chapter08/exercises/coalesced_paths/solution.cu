#include "lab/grid.cuh"

__global__ void walk_kernel(int* out, const int* moves, int paths, int steps) {
    __shared__ int tile[32][33];
    const int lane = threadIdx.x;
    const std::int64_t path = lab::global_index(), first = path - lane;
    int position = 0;
    for (std::int64_t done = 0; done < steps; done += 32) {
        const int count = min(std::int64_t{32}, steps - done);
        for (int k = 0; k < count && path < paths; ++k) {
            position += moves[(done + k) * paths + path];
            tile[lane][k] = position;
        }
        __syncwarp();  // the tile is whole
        for (int row = 0; row < 32 && first + row < paths; ++row) {
            if (lane < count) out[(first + row) * steps + done + lane] = tile[row][lane];
        }
        __syncwarp();  // and has been read
    }
}
