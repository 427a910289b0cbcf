// Saves what the lessons' figures show, as .npy files whose names begin with argv[1].
#include "lab/factories.cuh"
#include "lab/harness.cuh"
#include "lab/npy/files.cuh"
#include "lab/random.cuh"
#include "lab/sampling.cuh"
#include "lab/tensor_cores.cuh"
#include "lab/xorshift.cuh"

using lab::Tensor;

// Which warp of its block takes each element, as 100 * block + warp.
__global__ void owner_kernel(int* out, int side) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x,
              row = blockIdx.y * blockDim.y + threadIdx.y;
    const int warp = (threadIdx.y * blockDim.x + threadIdx.x) / lab::warp_size;
    if (row < side && column < side)
        out[row * side + column] = 100 * (blockIdx.y * gridDim.x + blockIdx.x) + warp;
}

// The thread that writes each element of an eye, with threadIdx.x on rows or on columns.
__global__ void writer_kernel(int* out, bool x_is_row) {
    const unsigned row = x_is_row ? threadIdx.x : threadIdx.y,
                   column = x_is_row ? threadIdx.y : threadIdx.x;
    out[row * blockDim.x + column] = threadIdx.y * blockDim.x + threadIdx.x;
}

__global__ void first_draws_kernel(float* out) {
    const unsigned seed = threadIdx.x;
    out[seed] = lab::Xorshift64(seed).next();
    out[blockDim.x + seed] = lab::SimpleRNG(seed).next();
    out[2 * blockDim.x + seed] = lab::SplitMixRNG(seed).next();
}

__global__ void philox_kernel(std::uint32_t* out) {
    const lab::Words words = lab::philox4x32({threadIdx.x, 0, 0, 0}, 0);
    for (int k = 0; k < 4; ++k) out[4 * threadIdx.x + k] = words[k];
}

// Each value, and what TF32, BF16 and FP16 make of it.
__global__ void rounding_kernel(float* out) {
    const std::int64_t i = lab::global_index();
    const float x = exp2f(-34 + static_cast<float>(i) / 150.5f);
    const float all[] = {x, lab::Tf32::rounded(x), __bfloat162float(__float2bfloat16(x)),
                         __half2float(__float2half(x))};
    for (int k = 0; k < 4; ++k) out[4 * i + k] = all[k];
}

void save_all(const std::string& prefix) {
    const auto save = [&](const std::string& name, const auto& tensor) {
        lab::check_launch(name);
        const auto values = tensor.to_host();
        lab::write_npy(prefix + name + ".npy",
                       lab::HostTensor<double>{tensor.shape(), {values.begin(), values.end()}});
    };
    for (const unsigned width : {32, 8}) {
        Tensor<int> owners({100, 100});
        const dim3 block(width, 256 / width),
            grid(lab::blocks_for(100, block.x), lab::blocks_for(100, block.y));
        owner_kernel<<<grid, block>>>(owners.data(), 100);
        save("owners_" + std::to_string(width), owners);
    }
    for (const int offset : {0, 1, -2})
        save("eye_" + std::to_string(offset), lab::eye<float>(5, 5, offset));
    for (const bool x_is_row : {true, false}) {
        Tensor<int> writers({32, 32});
        writer_kernel<<<1, dim3(32, 32)>>>(writers.data(), x_is_row);
        save(x_is_row ? "x_on_rows" : "x_on_columns", writers);
    }

    Tensor<float> draws({3, 256}), rounded({8192, 4});
    Tensor<std::uint32_t> words({48, 4});
    first_draws_kernel<<<1, 256>>>(draws.data());
    philox_kernel<<<1, 48>>>(words.data());
    rounding_kernel<<<32, 256>>>(rounded.data());
    save("first_draws", draws);
    save("philox", words);
    save("rounded", rounded);

    const lab::Generator rng(7);
    save("normal", lab::normal<float>(rng, {20'000}, 0, 1));
    save("lognormal", lab::lognormal<float>(rng, {20'000}, 0, 0.5));
    save("exponential", lab::exponential<float>(rng, {20'000}, 2));
    save("permutation", lab::permutation(rng, 300));
    save("categorical", lab::categorical(rng, {3, 1, 4, 1, 5, 9, 2, 6}, 10'000));
}

int main(int /*argc*/, char** argv) {
    return lab::run_lab(lab::WithoutGpu::skip, [&] { save_all(argv[1]); });
}
