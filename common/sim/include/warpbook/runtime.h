// What the stand-in headers share with the runtime. The PTX engine's runtime reads this too, after
// NVIDIA's headers, so it may use only what both have.
#pragma once

#include <cuda_runtime_api.h>

#pragma GCC visibility push(default)
namespace warpbook::detail {

struct LaunchConfig {
    LaunchConfig(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr)
        : grid(grid), block(block), shared_bytes(shared_bytes), stream(stream) {}

    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
};

struct KernelInfo {
    const char* name = nullptr;
    unsigned max_threads = 1024;
    size_t static_shared_bytes = 0;
};

// Ends the program with a message that names the feature.
[[noreturn]] void unsupported(const char* feature);

// Follows a runtime call whose result the program throws away.
void ignore_result();

void check_float_memset(double value, bool value_is_floating, size_t element_size);
cudaError_t get_kernel_attributes(cudaFuncAttributes* attributes, const KernelInfo* kernel);
cudaError_t set_kernel_attribute(KernelInfo* kernel, cudaFuncAttribute attribute, int value);
cudaError_t set_kernel_cache(const KernelInfo* kernel, cudaFuncCache preference);
cudaError_t resident_blocks(int* blocks, const KernelInfo* kernel, int block_size,
                            size_t shared_bytes);
cudaError_t best_block_size(int* min_grid_size, int* block_size, const KernelInfo* kernel,
                            size_t shared_bytes, int block_size_limit);

enum class Space : unsigned char { global, shared, constant, managed, pinned };

// How to draw a buffer, where its type or its pitch tells. 0 is unknown.
struct Layout {
    size_t element_bytes, row_bytes;
};

// `initial` is null for shared memory, which starts every block unwritten.
void* create_variable(Space space, const char* name, size_t bytes, Layout layout,
                      const void* initial);
void* create_shared(const char* name, size_t bytes, Layout layout, size_t alignment);
void* dynamic_shared_memory();

enum class WarpOp : unsigned char { sync, shuffle, ballot, match, active_mask, matrix };

enum class Format : unsigned char { fp16, bf16 };
enum class Rounding : unsigned char { rn, rz, rd, ru };  // to nearest; towards zero, down, up

unsigned short narrow(Format format, double value, Rounding rounding);
float widen(Format format, unsigned short bits);

// These keep a trace of any bits that double cannot hold, so that narrowing still rounds right.
double sticky_double(__int128 value);
double sticky_multiply_add(float a, float b, float c);

}  // namespace warpbook::detail
#pragma GCC visibility pop
