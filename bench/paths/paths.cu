// GBM and fractional noise, left in device memory. Every value is first compared with Cpu's.
#include "lab/fractional.cuh"
#include "lab/harness.cuh"
#include "lab/timing.cuh"

template <class Process>
void measure(const char* name, const Process& process, std::int64_t paths, double tolerance) {
    const lab::Generator rng(42);
    auto sampler = process.template on<lab::Cuda>().sampler(paths);
    const auto fill = [&](float* out) { sampler.sample_into(rng, out, paths); };
    const lab::HostTensor<float> reference = process.sample(rng, paths);
    lab::run_kernel(name, reference.values, fill, {tolerance});

    lab::Tensor<float> out(reference.shape);
    std::printf("%s %.4f ms\n", name, 1e3 * lab::median_seconds([&] { fill(out.data()); }));
    const auto clear = [&] { LAB_CHECK(cudaMemsetAsync(out.data(), 1, out.bytes())); };
    std::printf("%s, cudaMemset %.4f ms\n", name, 1e3 * lab::median_seconds(clear));
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        measure("GBM", lab::Gbm<float>({100, 0.05, 0.2}, {256}), 1 << 20, 0);
        measure("noise", lab::Fgn<float>(0.7, {65536, 65536}), 1024, 1e-5);
    });
}
