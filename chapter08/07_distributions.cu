// Lab 07: distributions. Seven of them from random words; how to test one; and the obvious
// formulas that go wrong, on one word in billions or on all of them.
//
//   make run LAB=07   or   nvcc -arch=sm_80 07_distributions.cu -o 07_distributions
#include "../common/lab/harness.cuh"
#include "../common/lab/random.cuh"
#include "../common/lab/statistics.cuh"

using lab::Generator, lab::Vec;
using std::int64_t, std::uint32_t;

constexpr int samples = 20'000;
constexpr uint32_t range = 3'000'000'000, surplus = 0 - range;  // 2^32 - range

// Each case gives what the obvious formula makes of an extreme word, and then what the library
// does.
enum Edge : std::uint8_t { one_to_two, half, wide, normal, lognormal, exponential, edges };

__host__ __device__ float scaled(float u, float lo, float hi) { return lo + u * (hi - lo); }

__host__ __device__ Vec<float, 2> at_edge(int edge) {
    constexpr uint32_t highest = 0xffffffff, lowest = 0;
    constexpr float u = (highest >> 8) * 0x1p-24f, far = 3e38f;
    const float distance = sqrtf(-2 * logf(lowest * 0x1p-32f));  // PLANTED BUG: the log of 0
    switch (edge) {
    case one_to_two:  // PLANTED BUG: rounds up to 2
        return {scaled(u, 1, 2), lab::Uniform<float>(1, 2).from_bits(highest)};
    case half:  // PLANTED BUG: rounds up to 1. Adding 4096 leaves a half's 11 bits.
        return {(u + 4096) - 4096, (highest >> 21) * 0x1p-11f};
    case wide:  // PLANTED BUG: the width overflows
        return {scaled(u, -far, far), lab::Uniform<float>(-far, far).from_bits(highest)};
    case normal:
        return {distance, lab::Normal<float>().from_bits(lowest, lowest)};
    case lognormal:
        return {expf(distance), lab::Lognormal<float>().from_bits(lowest, lowest)};
    default:
        return {distance * distance / 2, lab::Exponential<float>().from_bits(lowest)};
    }
}

// Of draws 4 * i and on, how many are below `surplus`: by modulo, and by the library.
__host__ __device__ Vec<int, 2> low_integers(Generator rng, int64_t i) {
    const auto words = rng.bits<uint32_t, 4>(i);
    const auto fair = rng.uniform_int<uint32_t, 4>(i, 0, range);
    Vec<int, 2> low{0, 0};
    for (int k = 0; k < 4; ++k) {
        low[0] += words[k] % range < surplus;  // PLANTED BUG: two words lead to each of these
        low[1] += fair[k] < surplus;
    }
    return low;
}

// Coordinate `row` of matrix * z, for two independent normals z.
__host__ __device__ float mixed(Generator rng, int64_t i, Vec<float, 4> matrix, int row) {
    const Vec<float, 2> z = rng.normal<float, 2>(i);
    return fmaf(matrix[2 * row], z[0], matrix[2 * row + 1] * z[1]);
}

// ---- Kernels

// Bin b counts the values from b up to b + 1. The bins at the ends take the tails too.
__global__ void histogram_kernel(int* counts, int bins, const float* values, int n) {
    const int64_t i = lab::global_index();
    if (i < n) atomicAdd(&counts[min(max(static_cast<int>(floorf(values[i])), 0), bins - 1)], 1);
}

__global__ void edges_kernel(float* out) {
    for (int k = 0; k < 2; ++k) out[2 * threadIdx.x + k] = at_edge(threadIdx.x)[k];
}

__global__ void low_integers_kernel(int* counts, Generator rng, int quads) {
    const int64_t i = lab::global_index();
    if (i >= quads) return;
    const Vec<int, 2> low = low_integers(rng, i);
    for (int k = 0; k < 2; ++k) atomicAdd(&counts[k], low[k]);
}

__global__ void mixed_kernel(float* out, int n, Generator rng, Vec<float, 4> matrix, int row) {
    const int64_t i = lab::global_index();
    if (i < n) out[i] = mixed(rng, i, matrix, row);
}

// ---- Host references

template <class Function>
auto tabulate(int n, const Function& f) {
    std::vector<decltype(f(0))> values(n);
    for (int i = 0; i < n; ++i) values[i] = f(i);
    return values;
}

double normal_cdf(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

// ---- Worked examples

const Generator rng(7);  // one will do: different distributions are independent

template <class Distribution>
auto drawn(const Distribution& distribution) {
    std::vector<typename Distribution::Value> expected(samples);
    lab::sample_on_host(rng, expected.data(), samples, distribution);
    return lab::run_kernel("sample", expected,
                           [&] { return lab::sample(rng, {samples}, distribution); });
}

template <class T>
std::vector<int> histogram(const std::vector<T>& values, int bins) {
    std::vector<int> expected(bins);
    for (const T x : values) ++expected[std::clamp(static_cast<int>(std::floor(x)), 0, bins - 1)];
    return lab::run_kernel("histogram_kernel", expected, [&](int* counts) {
        const auto on_device = lab::Tensor<float>::from_host({values.begin(), values.end()});
        LAB_CHECK(cudaMemset(counts, 0, bins * sizeof(int)));
        histogram_kernel<<<lab::blocks_for(samples), lab::block_size>>>(counts, bins,
                                                                        on_device.data(), samples);
    });
}

template <class T>
void show_row(const char* name, const std::vector<T>& x, double mean, double variance,
              const char* test, double statistic) {
    std::printf("  %-19s %6.3f (%6.3f) %6.3f (%6.3f)  %s %.2f\n", name, lab::mean(x), mean,
                lab::variance(x), variance, test, statistic);
}

void six_distributions() {
    std::printf("%d draws each         mean (ideal)  variance (ideal)\n", samples);
    const auto continuous = [](const char* name, const auto& x, double mean, double variance,
                               const auto& cdf) {
        show_row(name, x, mean, variance, "KS", lab::kolmogorov_smirnov(x, cdf));
    };
    const double e = std::exp(0.25);
    continuous("uniform(1, 2)", drawn(lab::Uniform<float>(1, 2)), 1.5, 1.0 / 12,
               [](double x) { return x - 1; });
    continuous("normal(0, 1)", drawn(lab::Normal<float>()), 0, 1, normal_cdf);
    continuous("lognormal(0, 0.5)", drawn(lab::Lognormal<float>(0, 0.5)), std::sqrt(e), (e - 1) * e,
               [](double x) { return normal_cdf(std::log(x) / 0.5); });
    continuous("exponential(2)", drawn(lab::Exponential<float>(2)), 0.5, 0.25,
               [](double x) { return 1 - std::exp(-2 * x); });

    const auto coins = drawn(lab::Bernoulli<int>(0.3)), dice = drawn(lab::UniformInt<int>(0, 6));
    show_row("bernoulli(0.3)", coins, 0.3, 0.3 * 0.7, "chi-square(1)",
             lab::chi_square(histogram(coins, 2), {0.7, 0.3}));
    show_row("uniform_int(0, 6)", dice, 2.5, 35.0 / 12, "chi-square(5)",
             lab::chi_square(histogram(dice, 6), std::vector(6, 1.0 / 6)));
    const float width = std::sqrt(3.0f);
    continuous("a flat \"normal\"", drawn(lab::Uniform<float>(-width, width)), 0, 1, normal_cdf);
}

void bell_curve() {
    std::printf("\nnormal(6, 2)\n");
    const std::vector<int> counts = histogram(drawn(lab::Normal<float>(6, 2)), 12);
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        std::printf("  %2zu %5d %s\n", bin, counts[bin],
                    std::string(counts[bin] / 100 + 1, '#').c_str());
    }
}

void correlated() {
    const std::vector<float> l = lab::cholesky<float>({0.19f, -0.13f, -0.13f, 0.19f});
    const Vec<float, 4> factor{l[0], l[1], l[2], l[3]}, transposed{l[0], l[2], l[1], l[3]};
    const auto expected = tabulate(2 * samples, [&](int i) {
        return rng.multivariate_normal<float, 2>(i / 2, {0, 0}, factor)[i % 2];
    });
    const auto rows = lab::run_kernel("multivariate_normal", expected, [&] {
        return lab::multivariate_normal<float>(rng, samples, {0, 0}, l);
    });
    const auto x = tabulate(samples, [&](std::size_t i) { return rows[2 * i]; });
    const auto y = tabulate(samples, [&](std::size_t i) { return rows[2 * i + 1]; });
    std::printf("\nCovariance [0.19 -0.13; -0.13 0.19] has the factor [%.3f %g; %.3f %.3f]\n", l[0],
                l[1], l[2], l[3]);
    std::printf("  multivariate_normal: variances %.3f and %.3f, covariance %.3f\n",
                lab::variance(x), lab::variance(y), lab::covariance(x, y));

    for (int row = 0; row < 2; ++row) {  // PLANTED BUG: the transposed factor
        const auto wrong = lab::run_kernel(
            "mixed_kernel",
            tabulate(samples, [&](int i) { return mixed(rng, i, transposed, row); }),
            [&](float* out) {
                mixed_kernel<<<lab::blocks_for(samples), lab::block_size>>>(out, samples, rng,
                                                                            transposed, row);
            });
        const double ideal =
            std::pow(transposed[2 * row], 2) + std::pow(transposed[2 * row + 1], 2);
        std::printf("  transposed, coordinate %d: variance %.3f, tending to %.3f\n", row,
                    lab::variance(wrong), ideal);
    }
}

void extreme_words() {
    const auto expected = tabulate(2 * edges, [](int i) { return at_edge(i / 2)[i % 2]; });
    const auto values = lab::run_kernel("edges_kernel", expected,
                                        [](float* out) { edges_kernel<<<1, edges>>>(out); });
    const std::array<const char*, edges> names{"highest, in [1, 2)",        "highest, as a half",
                                               "highest, in [-3e38, 3e38)", "lowest, normal",
                                               "lowest, lognormal",         "lowest, exponential"};
    std::printf("\nThe word                     obvious  careful\n");
    for (std::size_t edge = 0; edge < edges; ++edge) {
        std::printf("  %-26s %-8g %s\n", names[edge], values[2 * edge],
                    lab::to_text(values[2 * edge + 1]).c_str());
    }
}

void modulo_bias() {
    constexpr int n = 1'000'000;
    std::vector<int> expected(2);
    for (int i = 0; i < n / 4; ++i) {
        const Vec<int, 2> low = low_integers(rng, i);
        for (int k = 0; k < 2; ++k) expected[k] += low[k];
    }
    const auto low = lab::run_kernel("low_integers_kernel", expected, [](int* counts) {
        LAB_CHECK(cudaMemset(counts, 0, 2 * sizeof(int)));
        low_integers_kernel<<<lab::blocks_for(n / 4), lab::block_size>>>(counts, rng, n / 4);
    });
    std::printf("\n%d integers in [0, %u): %.1f%% should be below %u\n", n, range,
                100.0 * surplus / range, surplus);
    std::printf("  modulo %.1f%%, uniform_int %.1f%%\n", 100.0 * low[0] / n, 100.0 * low[1] / n);
}

void bits_of_a_double() {
    int bits = 0;
    for (const double u : drawn(lab::Uniform<double>())) {
        while (std::ldexp(u, bits) != std::floor(std::ldexp(u, bits))) ++bits;
    }
    std::printf("Uniform doubles have %d random bits\n", bits);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        six_distributions();
        bell_curve();
        correlated();
        extreme_words();
        modulo_bias();
        bits_of_a_double();
    });
}
