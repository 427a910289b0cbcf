// The same call on Cpu and on Cuda, each ending with the paths in host memory.
#include "../host_clock.h"
#include "lab/fractional.cuh"
#include "lab/harness.cuh"

template <class Process>
void race(const char* name, const Process& process, int steps, int paths, double tolerance) {
    const lab::Generator rng(42);
    auto cpu = process.sampler(paths);
    auto cuda = process.template on<lab::Cuda>().sampler(paths);
    lab::compare(name, cuda.sample(rng, paths).values, cpu.sample(rng, paths).values, {tolerance});
    const auto report = [&](const char* backend, auto& sampler) {
        const double seconds = median_host_seconds([&] { sampler.sample(rng, paths); });
        std::printf("%s %d %d %s %.6f ms\n", name, steps, paths, backend, 1e3 * seconds);
    };
    report("Cpu", cpu);
    report("Cuda", cuda);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        for (const int steps : {256, 1024, 4096, 16384, 65536}) {
            for (const int paths : {1, 16, 256, 1024}) {
                race("GBM", lab::Gbm<float>({100, 0.05, 0.2}, {steps}), steps, paths, 0);
                race("noise", lab::Fgn<float>(0.7, {steps, 1.0 * steps}), steps, paths, 1e-5);
            }
        }
    });
}
