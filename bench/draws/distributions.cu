// Fills 1 GiB from each distribution. Every element is compared with the host's before any timing.
#include <curand.h>

#include "lab/harness.cuh"
#include "lab/random.cuh"
#include "lab/timing.cuh"

using std::int64_t;

constexpr int64_t total_bytes = int64_t{1} << 30;

template <class T, class Fill>
double rate_of(const Fill& fill) {
    lab::Tensor<T> out({total_bytes / int64_t{sizeof(T)}});
    return total_bytes / lab::median_seconds([&] { fill(out.data()); }) / 1e9;
}

template <class T, class Fill>
void measure(const std::string& name, const std::vector<T>& reference, const Fill& fill) {
    lab::run_kernel(name, reference, fill);
    std::printf("%s %.0f GB/s\n", name.c_str(), rate_of<T>(fill));
}

template <class Distribution>
void measure(const std::string& name, const Distribution& distribution) {
    using T = typename Distribution::Value;
    constexpr int64_t n = total_bytes / sizeof(T);
    const lab::Generator rng(42);
    std::vector<T> reference(n);
    lab::sample_on_host(rng, reference.data(), n, distribution);
    measure(name, reference, [&](T* out) { lab::sample_into(rng, out, n, distribution); });
}

void measure_multivariate() {
    constexpr int64_t rows = total_bytes / sizeof(float) / 4;
    const lab::Generator rng(42);
    const lab::Vec<float, 4> mean{1, 2, 3, 4};
    const lab::Vec<float, 16> factor{1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1, 1, 1, 1};
    std::vector<float> reference(4 * rows);
    for (int64_t row = 0; row < rows; ++row) {
        std::copy_n(rng.multivariate_normal(row, mean, factor).values, 4, &reference[4 * row]);
    }
    const lab::MultivariateNormal<float> normal({mean.values, mean.values + 4},
                                                {factor.values, factor.values + 16});
    measure("multivariate float32", reference,
            [&](float* out) { lab::multivariate_normal_into(rng, out, rows, normal); });
}

void check_curand(curandStatus_t status) {
    if (status != CURAND_STATUS_SUCCESS) throw std::runtime_error("cuRAND failed");
}

// Takes the faster of its Philox and its default generator, once the mean square is right.
template <class Generate>
void measure_curand(const char* name, double mean_square, const Generate& generate) {
    constexpr int64_t n = total_bytes / sizeof(float);
    double best = 0;
    for (const auto kind : {CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_DEFAULT}) {
        curandGenerator_t generator = nullptr;
        check_curand(curandCreateGenerator(&generator, kind));
        const auto fill = [&](float* out) { check_curand(generate(generator, out, n)); };
        lab::Tensor<float> out({n});
        lab::poison(out);
        fill(out.data());
        double sum = 0;
        for (const double x : out.to_host()) sum += x * x;
        lab::compare<double>(name, {sum / n}, {mean_square}, {1e-3});
        best = std::max(best, rate_of<float>(fill));
        check_curand(curandDestroyGenerator(generator));
    }
    std::printf("%s %.0f GB/s\n", name, best);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        measure("cudaMemset", std::vector<int>(total_bytes / sizeof(int)),
                [](int* out) { LAB_CHECK(cudaMemsetAsync(out, 0, total_bytes)); });
        measure_curand("cuRAND uniform", 1.0 / 3, curandGenerateUniform);
        measure_curand("cuRAND normal", 1, [](curandGenerator_t generator, float* out, int64_t n) {
            return curandGenerateNormal(generator, out, n, 0, 1);
        });
        measure("uniform float32", lab::Uniform<float>());
        measure("normal float32", lab::Normal<float>());
        measure("lognormal float32", lab::Lognormal<float>());
        measure("exponential float32", lab::Exponential<float>());
        measure("bernoulli float32", lab::Bernoulli<float>(0.3));
        measure("uniform_int int32", lab::UniformInt<int>(0, 1000));
        measure_multivariate();
        measure("uniform float64", lab::Uniform<double>());
        measure("normal float64", lab::Normal<double>());
    });
}
