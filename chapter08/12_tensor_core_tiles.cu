// Lab 12: tensor core tiles. How many instructions a matrix product takes, how much of them is
// padding, and whether arithmetic or memory sets its speed.
//
//   make run LAB=12   or   nvcc -arch=sm_80 12_tensor_core_tiles.cu -o 12_tensor_core_tiles
//   make run LAB=12 ARGS="M N K" does the same for any shape
#include "../common/lab/factories.cuh"
#include "../common/lab/harness.cuh"
#include "../common/lab/product_shape.cuh"
#include "../common/lab/tensor_cores.cuh"

namespace wmma = nvcuda::wmma;
using lab::ProductShape;
using std::int64_t;
using Count = unsigned long long;  // what atomicAdd takes

// What one instruction of a warp multiplies.
constexpr int tile_m = 16, tile_n = 8, tile_k = 16, tile_work = tile_m * tile_n * tile_k;

// An A100's data sheet, for FP16.
constexpr double peak_flops = 312e12, peak_bytes = 2000e9;

__host__ __device__ int64_t tiles_for(int64_t length, int tile) {
    return (length + tile - 1) / tile;
}

// ---- Kernels

// A thread visits tiles of the output. It counts their instructions in counts[0], and in counts[1]
// those of their multiply-adds that are not padding.
__global__ void count_kernel(Count* counts, ProductShape shape) {
    const int64_t across = tiles_for(shape.n, tile_n), tiles = tiles_for(shape.m, tile_m) * across;
    Count instructions = 0, useful = 0;
    for (int64_t tile = lab::global_index(); tile < tiles;
         tile += int64_t{gridDim.x} * blockDim.x) {
        const int64_t rows = min(int64_t{tile_m}, shape.m - tile / across * tile_m);
        const int64_t columns = min(int64_t{tile_n}, shape.n - tile % across * tile_n);
        instructions += tiles_for(shape.k, tile_k);
        useful += rows * columns * shape.k;
    }
    atomicAdd(&counts[0], instructions);
    atomicAdd(&counts[1], useful);
}

// One warp multiplies a, 16 x k, by b, k x 16. Both are row after row, and k is a multiple of 16.
__global__ void one_tile_kernel(float* c, const half* a, const half* b, int k) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_tile;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b_tile;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;

    wmma::fill_fragment(sum, 0);
    for (int64_t done = 0; done < k; done += 16) {
        wmma::load_matrix_sync(a_tile, a + done, k);
        wmma::load_matrix_sync(b_tile, b + done * 16, 16);
        wmma::mma_sync(sum, a_tile, b_tile, sum);
    }
    wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

// ---- Host references

std::vector<Count> count_on_host(ProductShape s) {
    const Count instructions =
        tiles_for(s.m, tile_m) * tiles_for(s.n, tile_n) * tiles_for(s.k, tile_k);
    return {instructions, static_cast<Count>(s.m * s.n * s.k)};
}

std::vector<float> one_tile_on_host(const std::vector<half>& a, const std::vector<half>& b, int k) {
    std::vector<float> c(16 * 16);
    for (int i = 0; i < 16 * 16; ++i) {
        for (int j = 0; j < k; ++j)
            c[i] += __half2float(a[i / 16 * k + j]) * __half2float(b[j * 16 + i % 16]);
    }
    return c;
}

// ---- Worked examples

struct Work {
    Count instructions, useful;
};

Work count(ProductShape shape) {
    std::vector<Count> counts = count_on_host(shape);
    if (tiles_for(shape.m, tile_m) * tiles_for(shape.n, tile_n) > 1 << 22) {
        std::fprintf(stderr, "That is too many tiles to visit, so the counts are the formula's.\n");
    } else {
        counts = lab::run_kernel("count_kernel", counts, [&](Count* out) {
            LAB_CHECK(cudaMemset(out, 0, 2 * sizeof(Count)));
            count_kernel<<<4, lab::block_size>>>(out, shape);
        });
    }
    return {counts[0], counts[1]};
}

Work show_tiles(ProductShape shape) {
    const Work work = count(shape);
    const int64_t down = tiles_for(shape.m, tile_m), across = tiles_for(shape.n, tile_n),
                  deep = tiles_for(shape.k, tile_k);
    std::printf("%s\n  %s tiles, padded to %s: %llu instructions", to_string(shape).c_str(),
                to_string(ProductShape{down, across, deep}).c_str(),
                to_string(ProductShape{down * tile_m, across * tile_n, deep * tile_k}).c_str(),
                work.instructions);
    if (shape.m == 0 || shape.n == 0) {
        std::printf(", and no output\n");
    } else if (shape.k == 0) {
        std::printf(", but %ld outputs must be set to 0\n", shape.m * shape.n);
    } else {
        std::printf(", %.4g%% useful\n", 100.0 * work.useful / work.instructions / tile_work);
    }
    return work;
}

// The least time, if each FP16 matrix crosses the memory bus once.
void show_roofline(ProductShape shape, Work work) {
    if (shape.m == 0 || shape.n == 0) return;
    const double m = shape.m, n = shape.n, k = shape.k;
    const double flops = 2.0 * work.useful, bytes = sizeof(half) * (m * k + k * n + m * n);
    // Padding keeps a tensor core as busy as real work does.
    const double computing = 2.0 * tile_work * work.instructions / peak_flops,
                 moving = bytes / peak_bytes;
    std::printf(
        "  %.1f FLOP a byte, against a balance of %.0f: at least %.1f microseconds, %s-bound\n",
        flops / bytes, peak_flops / peak_bytes, 1e6 * std::max(computing, moving),
        computing > moving ? "compute" : "memory");
}

void padding() {
    std::printf("M x N x K, in instructions of %d x %d x %d = %d multiply-adds\n", tile_m, tile_n,
                tile_k, tile_work);
    const Work even = show_tiles({256, 128, 512}), ragged = show_tiles({256, 130, 512});
    std::printf("  +%.2f%% instructions, for +%.2f%% work\n",
                100.0 * ragged.instructions / even.instructions - 100,
                100.0 * ragged.useful / even.useful - 100);
    for (const ProductShape shape : {ProductShape{256, 1, 512}, {256, 128, 0}, {0, 128, 512}})
        show_tiles(shape);
}

// The padding is zeros: b has only `columns` that are real.
void one_tile(int columns, int k) {
    std::vector<half> a(std::size_t{16} * k), b(std::size_t{16} * k);
    for (int i = 0; i < 16 * k; ++i) {
        a[i] = __int2half_rn(1 + i % 7);
        b[i] = __int2half_rn(i % 16 < columns ? 1 + i % 5 : 0);
    }
    lab::require_tensor_cores<lab::Fp16>(one_tile_kernel);
    const auto c = lab::run_kernel("one_tile_kernel", one_tile_on_host(a, b, k), [&](float* out) {
        one_tile_kernel<<<1, lab::warp_size>>>(out, lab::Tensor<half>::from_host(a).data(),
                                               lab::Tensor<half>::from_host(b).data(), k);
    });
    std::printf("  N = %2d, K = %2d: the first row starts %g %g %g, and %ld of 256 outputs are 0\n",
                columns, k, c[0], c[1], c[2], std::count(c.begin(), c.end(), 0.0f));
}

void real_tiles() {
    std::printf("\nOne warp, on a tensor core\n");
    one_tile(16, 32);
    one_tile(1, 32);
    one_tile(16, 0);
}

void fewer_instructions() {
    std::printf("\n");
    const Work work = show_tiles({1024, 1024, 1024});
    std::printf("  %llu multiply-adds, at one a thread: %llu times as many instructions\n",
                work.useful, work.useful / work.instructions);
    std::printf("  but a warp issues those together: %llu, or %llu times as many\n",
                work.useful / lab::warp_size, work.useful / lab::warp_size / work.instructions);
}

void roofline() {
    std::printf("\nA matrix times 1, 8 and 256 vectors, on %.0f TFLOP/s and %.0f GB/s\n",
                peak_flops / 1e12, peak_bytes / 1e9);
    for (const int64_t vectors : {1, 8, 256}) {
        const ProductShape shape{4096, vectors, 4096};
        show_roofline(shape, show_tiles(shape));
    }
}

int main(int argc, char** argv) {
    return lab::run_lab(lab::WithoutGpu::skip, [&] {
        if (argc > 1) {
            const lab::CommandLine line(argc, argv, "usage: M N K");
            if (line.wants_help) return line.print_usage();
            const ProductShape shape = lab::read_shape(line);
            return show_roofline(shape, show_tiles(shape));
        }
        padding();
        real_tiles();
        fewer_instructions();
        roofline();
    });
}
