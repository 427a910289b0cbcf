// Handles, probing, and what the environment sets. Each line of output is one result.
#include <iostream>

#include "lab/processes.cuh"

struct HostOnly {
    double start;
    double (*drift)(double, double);
    double (*diffusion)(double, double);
};

template <class Result>
void show(const char* name, const Result& result) {
    std::cout << name << ": " << (result ? "ok" : result.error().kind_name()) << "\n";
}

int main() try {
    const lab::Generator rng(1);
    const lab::Gbm<float> gbm({1, 0, 1}, {9});
    const auto cuda = gbm.on<lab::Cuda>();
    std::cout << "cpu: " << gbm.backend().ordinal << " " << gbm.backend().budget << "\n";
    std::cout << "cuda: " << cuda.backend().ordinal << " " << cuda.backend().budget << "\n";
    std::cout << "host: " << gbm.probe().value().name << "\n";
    std::cout << "one path: " << lab::to_string(gbm.try_sample().value().shape) << "\n";
    show("probe", cuda.probe());
    show("sample", cuda.try_sample(rng, 3));
    show("negative", gbm.with_backend(lab::Cuda(-1)).try_sample(rng));
    show("second host", gbm.with_backend(lab::Cpu(1)).try_sample(rng));

    const auto one = [](double /*t*/, double /*x*/) { return 1.0; };
    const lab::Euler<HostOnly> pointers({0, one, one}, {9});
    std::cout << "pointers: " << pointers.device_fallback().value_or("ready") << "\n";
    show("fallback", pointers.on<lab::Cuda>().try_sample(rng, 3));
    show("fallback without its device", pointers.with_backend(lab::Cuda(99)).try_sample(rng, 3));

    auto sampler = gbm.sampler(2);
    std::cout << "past most_paths: " << (sampler.sample(rng, 7).values == gbm.sample(rng, 7).values)
              << "\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
}
