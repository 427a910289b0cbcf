// Lab 00: launch geometry. Which thread am I, and which element is mine?
//
// Every figure printed here is recorded by threads, from their own coordinates.
//
//   make run LAB=00     or     nvcc -arch=sm_80 00_launch_geometry.cu -o 00_launch_geometry
#include <algorithm>
#include <set>

#include "../common/lab/harness.cuh"

using std::int64_t;

constexpr int warp = 32;

// ---- Kernels

__global__ void who_am_i_kernel(int* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 100 * blockIdx.x + threadIdx.x;
}

// The threads that the guard turns away count themselves, and the very last signs its index.
__global__ void count_idle_kernel(int* idle, int* last_index, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) atomicAdd(idle, 1);
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1) *last_index = i;
}

// Each element of a matrix gets the number of the warp that owns it, counted over the whole grid.
__global__ void warp_map_kernel(int* out, int rows, int columns) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int block = blockIdx.y * gridDim.x + blockIdx.x;
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;  // x fastest, then y
    const int threads_per_block = blockDim.x * blockDim.y;
    if (row < rows && column < columns) {
        out[row * columns + column] = (block * threads_per_block + thread) / warp;
    }
}

// One chosen thread reports its row, column, offset and warp.
__global__ void locate_kernel(int* out, int columns, dim3 block, dim3 thread) {
    if (blockIdx.x != block.x || blockIdx.y != block.y) return;
    if (threadIdx.x != thread.x || threadIdx.y != thread.y) return;
    out[0] = blockIdx.y * blockDim.y + threadIdx.y;
    out[1] = blockIdx.x * blockDim.x + threadIdx.x;
    out[2] = out[0] * columns + out[1];
    out[3] = (threadIdx.y * blockDim.x + threadIdx.x) / warp;
}

__global__ void grid_stride_kernel(int* taken, int64_t n) {
    const int64_t first = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    const int64_t stride = static_cast<int64_t>(gridDim.x) * blockDim.x;
    int count = 0;
    for (int64_t i = first; i < n; i += stride) ++count;
    taken[first] = count;
}

// Is handed the coordinates of a thread in a grid too large to launch here.
__global__ void overflow_kernel(int64_t* out, unsigned block, unsigned size, unsigned thread) {
    const int as_int = block * size + thread;  // PLANTED BUG: no room above 2^31
    out[0] = as_int;
    // NOLINTNEXTLINE(bugprone-misplaced-widening-cast)
    out[1] = static_cast<int64_t>(block * size + thread);  // PLANTED BUG: widened too late
    out[2] = static_cast<int64_t>(block) * size + thread;
}

// A model: if an SM runs one block at a time, this is the wave that each block falls in.
__global__ void wave_kernel(int* wave, int sms) { wave[blockIdx.x] = blockIdx.x / sms + 1; }

// Within a block: shared memory and a barrier. Across blocks: an atomic.
__global__ void sum_indices_kernel(int* total) {
    __shared__ int indices[256];
    indices[threadIdx.x] = blockIdx.x * blockDim.x + threadIdx.x;
    __syncthreads();  // thread 0 must not read before all have written
    if (threadIdx.x != 0) return;
    int sum = 0;
    for (const int index : indices) sum += index;
    atomicAdd(total, sum);
}

__global__ void append_digit_kernel(int* number, int digit) { *number = *number * 10 + digit; }

// ---- Host references

int blocks_for(int n, int block) { return (n + block - 1) / block; }

std::vector<int> warp_map_host(int rows, int columns, int width, int height) {
    std::vector<int> warps;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const int block = row / height * blocks_for(columns, width) + column / width;
            const int thread = row % height * width + column % width;
            warps.push_back(block * (width * height / warp) + thread / warp);
        }
    }
    return warps;
}

// ---- Worked examples

void first_launch() {
    std::vector<int> expected(10);
    for (int i = 0; i < 10; ++i) expected[i] = 100 * (i / 4) + i % 4;
    const auto who = lab::run_kernel("who_am_i_kernel", expected,
                                     [](int* out) { who_am_i_kernel<<<3, 4>>>(out, 10); });
    std::printf("<<<3, 4>>> on 10 elements, as 100 * block + thread:\n  %s\n",
                lab::join(who).c_str());
}

void idle_threads(int n, int block) {
    const int blocks = blocks_for(n, block);
    const std::vector<int> expected{blocks * block - n, blocks * block - 1};
    const auto seen = lab::run_kernel("count_idle_kernel", expected, [&](int* out) {
        LAB_CHECK(cudaMemset(out, 0, sizeof(int)));
        count_idle_kernel<<<blocks, block>>>(&out[0], &out[1], n);
    });
    std::printf("\nn = %d, block %d: %d blocks, %d idle threads, last index %d\n", n, block, blocks,
                seen[0], seen[1]);
}

void one_thread_of_a_matrix() {
    const dim3 block(32, 8), grid(blocks_for(100, 32), blocks_for(100, 8));
    const int row = 1 * 8 + 3, column = 2 * 32 + 5;
    const std::vector<int> expected{row, column, row * 100 + column, (3 * 32 + 5) / warp};
    const auto at = lab::run_kernel("locate_kernel", expected, [&](int* out) {
        locate_kernel<<<grid, block>>>(out, 100, dim3(2, 1), dim3(5, 3));
    });
    std::printf("\n100 x 100 matrix, block 32 x 8: grid %u x %u\n", grid.x, grid.y);
    std::printf("  block (2,1), thread (5,3): row %d, column %d, offset %d, warp %d\n", at[0],
                at[1], at[2], at[3]);
}

void first_warp(int width, int height) {
    const dim3 block(width, height), grid(blocks_for(100, width), blocks_for(100, height));
    const auto owner =
        lab::run_kernel("warp_map_kernel", warp_map_host(100, 100, width, height),
                        [&](int* out) { warp_map_kernel<<<grid, block>>>(out, 100, 100); });
    std::printf("  block %d x %d: warp 0 touches offsets", width, height);
    std::set<std::size_t> sectors;
    for (std::size_t i = 0; i + 1 < owner.size(); ++i) {
        if (owner[i] != 0) continue;
        if (i == 0 || owner[i - 1] != 0) std::printf(" %zu", i);
        if (owner[i + 1] != 0) std::printf("-%zu,", i);
        sectors.insert(i * sizeof(int) / 32);
    }
    std::printf(" in %zu sectors of 32 bytes\n", sectors.size());
}

void grid_stride(int n, int blocks, int block) {
    const int threads = blocks * block, most = blocks_for(n, threads);
    std::vector<int> expected(threads, n / threads);
    std::fill_n(expected.begin(), n % threads, most);
    const auto taken = lab::run_kernel("grid_stride_kernel", expected, [&](int* out) {
        grid_stride_kernel<<<blocks, block>>>(out, n);
    });
    std::printf("\nGrid-stride loop, %d x %d = %d threads, n = %d\n", blocks, block, threads, n);
    for (const int count : {most, most - 1}) {
        std::printf("  %td threads take %d elements\n",
                    std::count(taken.begin(), taken.end(), count), count);
    }
}

void overflow(int64_t n) {
    const int64_t last = n - 1, wrapped = last % (int64_t{1} << 32);
    const std::vector<int64_t> expected{static_cast<int>(wrapped), wrapped, last};
    const auto index = lab::run_kernel("overflow_kernel", expected, [&](int64_t* out) {
        overflow_kernel<<<1, 1>>>(out, last / 256, 256, last % 256);
    });
    std::printf("  n = %s: %s\n", lab::to_text(n).c_str(), lab::join(index).c_str());
}

void waves(int blocks, int sms) {
    std::vector<int> expected(blocks);
    for (int block = 0; block < blocks; ++block) expected[block] = blocks_for(block + 1, sms);
    const auto wave = lab::run_kernel("wave_kernel", expected,
                                      [&](int* out) { wave_kernel<<<blocks, 1>>>(out, sms); });
    std::printf("  %d blocks take %d ms, %.0f%% busy\n", blocks, wave.back(),
                100.0 * blocks / (wave.back() * sms));
}

void cooperation() {
    const int n = 4 * 256;
    const auto sum =
        lab::run_kernel("sum_indices_kernel", std::vector{n * (n - 1) / 2}, [](int* out) {
            LAB_CHECK(cudaMemset(out, 0, sizeof(int)));
            sum_indices_kernel<<<4, 256>>>(out);
        });
    std::printf("\n4 blocks add up the indices 0..%d: %d\n", n - 1, sum[0]);
}

void streams() {
    const auto numbers =
        lab::run_kernel("append_digit_kernel", std::vector{123, 456}, [](int* out) {
            LAB_CHECK(cudaMemset(out, 0, 2 * sizeof(int)));
            cudaStream_t first = nullptr, second = nullptr;
            LAB_CHECK(cudaStreamCreate(&first));
            LAB_CHECK(cudaStreamCreate(&second));
            for (int digit = 1; digit <= 3; ++digit) {
                append_digit_kernel<<<1, 1, 0, first>>>(&out[0], digit);
                append_digit_kernel<<<1, 1, 0, second>>>(&out[1], digit + 3);
            }
            LAB_CHECK(cudaStreamDestroy(first));  // its work still finishes
            LAB_CHECK(cudaStreamDestroy(second));
        });
    std::printf("Two streams each append three digits, in order: %s\n", lab::join(numbers).c_str());
}

int main() {
    return lab::run_lab(lab::WithoutGpu::print_host_references, [] {
        first_launch();
        idle_threads(1'000'000, 256);
        one_thread_of_a_matrix();
        first_warp(32, 8);
        first_warp(8, 32);
        grid_stride(1'000'000, 528, 256);
        std::printf("\nThe last index, block 256: in an int, widened too late, widened first\n");
        overflow(3'000'000'000);
        overflow(5'000'000'000);
        std::printf("\nWaves on 132 SMs, at 1 ms a block\n");
        for (const int blocks : {132, 140, 264}) waves(blocks, 132);
        cooperation();
        streams();
    });
}
