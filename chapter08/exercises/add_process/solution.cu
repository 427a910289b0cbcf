#include "lab/processes.cuh"

struct Warming {
    float start, rate, slope, sigma;

    LAB_HOST_DEVICE float drift(float t, float x) const { return rate * fmaf(slope, t, -x); }
    LAB_HOST_DEVICE float diffusion(float /*t*/, float x) const {
        return sigma * sqrtf(fmaf(x, x, 1));
    }
};

void warming_paths(float* out, int paths, int steps, std::uint64_t seed, float start, float rate,
                   float slope, float sigma) {
    const lab::Generator rng(seed);
    const lab::Euler<Warming> process({start, rate, slope, sigma}, {steps, 2});
    process.on<lab::Cuda>().sample_into(rng, out, paths);
}
