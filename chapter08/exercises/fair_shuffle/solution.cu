#include "lab/grid.cuh"
#include "lab/xorshift.cuh"

__global__ void shuffle_rows(int* cards, int rows, int length, std::uint64_t seed) {
    const std::int64_t t = lab::global_index();
    if (t >= rows) return;
    lab::SplitMixRNG rng(lab::splitmix64(seed) + t);
    int* row = cards + t * length;
    for (int i = length - 1; i > 0; --i) {
        const int j = static_cast<int>(rng.next() * static_cast<float>(i + 1));
        const int held = row[i];
        row[i] = row[j];
        row[j] = held;
    }
}
