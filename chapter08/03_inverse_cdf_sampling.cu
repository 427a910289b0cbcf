// Lab 03: inverse-CDF sampling. Lay the probabilities end to end along [0, 1), and see where a
// uniform draw falls. Then check the sampler by counting, with a tolerance that can be defended.
//
//   make run LAB=03   or   nvcc -arch=sm_80 03_inverse_cdf_sampling.cu -o 03_inverse_cdf_sampling
#include <algorithm>
#include <numeric>

#include "../common/lab/grid.cuh"
#include "../common/lab/harness.cuh"
#include "../common/lab/xorshift.cuh"

using lab::SimpleRNG, lab::SplitMixRNG;
using std::int64_t, std::uint64_t;

constexpr int categories = 3;
constexpr std::array<float, categories> probabilities = {0.2f, 0.3f, 0.5f};
constexpr int samples = 10'000;

// ---- Kernels

// The first category with u < cumulative. The last is not tested: it takes whatever is left.
__device__ int pick(const float* cumulative, int count, float u) {
    for (int category = 0; category < count - 1; ++category) {
        if (u < cumulative[category]) return category;
    }
    return count - 1;
}

__global__ void pick_kernel(int* out, const float* cumulative, int count, const float* draws,
                            int n) {
    const int64_t i = lab::global_index();
    if (i < n) out[i] = pick(cumulative, count, draws[i]);
}

// Thread t seeds a generator with first_seed + t, and counts its draws into row t.
template <class Rng>
__global__ void count_kernel(int* out, const float* cumulative, uint64_t first_seed, int threads,
                             int draws) {
    const int64_t t = lab::global_index();
    if (t >= threads) return;
    Rng rng(first_seed + t);
    int counts[categories] = {};
    for (int k = 0; k < draws; ++k) ++counts[pick(cumulative, categories, rng.next())];
    for (int category = 0; category < categories; ++category) {
        out[t * categories + category] = counts[category];
    }
}

// ---- Host references

std::vector<float> cumulative_of(std::vector<float> weights) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    return weights;
}

int pick_host(const std::vector<float>& cumulative, float u) {
    const auto first_above = std::upper_bound(cumulative.begin(), cumulative.end() - 1, u);
    return static_cast<int>(first_above - cumulative.begin());
}

template <class Rng>
std::vector<int> count_host(const std::vector<float>& cumulative, uint64_t first_seed, int threads,
                            int draws) {
    std::vector<int> counts(int64_t{threads} * categories);
    for (int t = 0; t < threads; ++t) {
        Rng rng(first_seed + t);
        for (int k = 0; k < draws; ++k)
            ++counts[t * categories + pick_host(cumulative, rng.next())];
    }
    return counts;
}

// ---- Worked examples

std::vector<float> our_cumulative() {
    return cumulative_of({probabilities.begin(), probabilities.end()});
}

std::vector<int> picks(const std::vector<float>& cumulative, const std::vector<float>& draws) {
    const int n = static_cast<int>(draws.size()), count = static_cast<int>(cumulative.size());
    std::vector<int> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = pick_host(cumulative, draws[i]);
    return lab::run_kernel("pick_kernel", expected, [&](int* out) {
        const auto table = lab::Tensor<float>::from_host(cumulative);
        const auto us = lab::Tensor<float>::from_host(draws);
        pick_kernel<<<lab::blocks_for(n), lab::block_size>>>(out, table.data(), count, us.data(),
                                                             n);
    });
}

template <class Rng>
std::vector<int> counts_by_thread(uint64_t first_seed, int threads, int draws) {
    const std::vector<int> expected = count_host<Rng>(our_cumulative(), first_seed, threads, draws);
    return lab::run_kernel("count_kernel", expected, [&](int* out) {
        const auto table = lab::Tensor<float>::from_host(our_cumulative());
        count_kernel<Rng><<<lab::blocks_for(threads), lab::block_size>>>(
            out, table.data(), first_seed, threads, draws);
    });
}

// How far a count is from its target, in draws.
int miss(int count, int category) {
    return std::abs(count - static_cast<int>(std::lround(samples * probabilities[category])));
}

// The standard deviation of a count: it is binomial.
double spread(int category) {
    const double p = probabilities[category];
    return std::sqrt(samples * p * (1 - p));
}

void a_few_draws() {
    const std::vector<float> draws{0, 0.19f, 0.2f, 0.49f, 0.5f, 0.99f};
    std::printf("Cumulative probabilities: %s\n", lab::join(our_cumulative()).c_str());
    std::printf("  u = %s\n", lab::join(draws).c_str());
    std::printf("  picks %s\n", lab::join(picks(our_cumulative(), draws)).c_str());
}

void sum_falls_short() {
    const std::vector<float> cumulative = cumulative_of(std::vector<float>(100, 0.01f));
    const float highest_draw = 1 - 1.0f / (1 << 24);
    std::printf("\nA hundred probabilities of 0.01 add up to %.8f\n", cumulative.back());
    std::printf("  u = %.8f picks %d\n", highest_draw, picks(cumulative, {highest_draw})[0]);
}

// Returns the largest miss.
int one_stream() {
    const std::vector<int> counts = counts_by_thread<SimpleRNG>(2024, 1, samples);
    std::printf("\n%d draws of SimpleRNG(2024): %s\n", samples, lab::join(counts).c_str());
    int worst = 0;
    for (int category = 0; category < categories; ++category) {
        const int off = miss(counts[category], category);
        std::printf("  category %d: target %.1f, frequency %.4f, off by %.2f standard deviations\n",
                    category, probabilities[category], 1.0 * counts[category] / samples,
                    off / spread(category));
        worst = std::max(worst, off);
    }
    std::printf("  at most %.4f from the targets\n", 1.0 * worst / samples);
    return worst;
}

void which_tolerance(int lucky_miss) {
    constexpr int seeds = 400;
    const std::vector<int> counts = counts_by_thread<SplitMixRNG>(0, seeds, samples);
    int as_lucky = 0, within_spread = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        bool lucky = true, plausible = true;
        for (int category = 0; category < categories; ++category) {
            const int off = miss(counts[seed * categories + category], category);
            lucky = lucky && off <= lucky_miss;
            plausible = plausible && off <= 5 * spread(category);
        }
        as_lucky += lucky;
        within_spread += plausible;
    }
    std::printf("\nThe same test on %d good seeds\n", seeds);
    std::printf("  within %.4f: %d pass\n", 1.0 * lucky_miss / samples, as_lucky);
    std::printf("  within 5 standard deviations: %d pass\n", within_spread);
}

template <class Rng>
void one_draw_a_thread(const char* name) {
    const std::vector<int> counts = counts_by_thread<Rng>(0, samples, 1);
    std::vector<int> totals(categories);
    for (std::size_t i = 0; i < counts.size(); ++i) totals[i % categories] += counts[i];
    std::printf("  %-11s  %s\n", name, lab::join(totals).c_str());
}

int main() {
    return lab::run_lab(lab::WithoutGpu::print_host_references, [] {
        a_few_draws();
        sum_falls_short();
        which_tolerance(one_stream());
        std::printf("\n%d threads, each seeded by its index, draw once\n", samples);
        one_draw_a_thread<SimpleRNG>("SimpleRNG");
        one_draw_a_thread<SplitMixRNG>("SplitMixRNG");
    });
}
