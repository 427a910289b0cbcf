#include "lab/processes.cuh"

struct Warming {
    float start, rate, slope, sigma;

    // TODO: drift(t, x) and diffusion(t, x). Like Logistic's, both are LAB_HOST_DEVICE and const.
};

void warming_paths(float* out, int paths, int steps, std::uint64_t seed, float start, float rate,
                   float slope, float sigma) {
    const lab::Generator rng(seed);
    // TODO: make the process, and sample it into `out`.
}
