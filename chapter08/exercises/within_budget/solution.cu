#include "lab/generator.cuh"
#include "lab/grid.cuh"

__global__ void walk_kernel(int* staging, int rows, int steps, lab::Generator rng,
                            std::int64_t first) {
    const std::int64_t row = lab::global_index();
    if (row >= rows) return;
    const lab::Generator own = rng.substream(first + row);
    int position = 0;
    for (int k = 0; k < steps; ++k) {
        position += own.bits<std::uint32_t>(k) % 2 == 0 ? -1 : 1;
        staging[row * steps + k] = position;
    }
}

void random_walks(int* out, int paths, int steps, int* staging, int budget, std::uint64_t seed) {
    const int batch = budget / steps;
    for (std::int64_t first = 0; first < paths; first += batch) {
        const int rows = min(std::int64_t{batch}, paths - first);
        walk_kernel<<<lab::blocks_for(rows), lab::block_size>>>(staging, rows, steps,
                                                                lab::Generator(seed), first);
        cudaMemcpy(out + first * steps, staging, sizeof(int) * rows * steps,
                   cudaMemcpyDeviceToDevice);
    }
}
