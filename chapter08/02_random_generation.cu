// Lab 02: random generation. A generator is a state and a rule, and the seed is where it starts.
//
// One stream of xorshift looks fine. The faults are in its first draw, and between its streams,
// which is just where a GPU, with a seed for every thread, meets them.
//
//   make run LAB=02     or     nvcc -arch=sm_80 02_random_generation.cu -o 02_random_generation
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "../common/lab/grid.cuh"
#include "../common/lab/harness.cuh"
#include "../common/lab/xorshift.cuh"

using lab::SimpleRNG, lab::SplitMixRNG;
using std::int64_t, std::uint64_t;

// PLANTED BUG: the seed is the state, and a small seed is nearly all zero bits.
struct NaiveRNG : lab::Xorshift64 {
    __host__ __device__ explicit NaiveRNG(uint64_t seed) : Xorshift64(seed) {}
};

// ---- Kernels

// Thread t has a generator of its own, seeded first_seed + t, and fills row t.
template <class Rng>
__global__ void draws_kernel(float* out, uint64_t first_seed, int seeds, int draws) {
    const int64_t t = lab::global_index();
    if (t >= seeds) return;
    Rng rng(first_seed + t);
    for (int k = 0; k < draws; ++k) out[t * draws + k] = rng.next();
}

// f(rng.next(), rng.next(), ...) may evaluate its arguments either way. This does each on purpose.
__global__ void arguments_kernel(float* out, uint64_t seed, bool last_first) {
    SimpleRNG rng(seed);
    for (int k = 0; k < 4; ++k) out[last_first ? 3 - k : k] = rng.next();
}

// Fisher-Yates, in one thread, as each step needs the one before. A row of the trace is j and
// then the values after the swap.
__global__ void shuffle_kernel(int* trace, int* values, int n, uint64_t seed) {
    SimpleRNG rng(seed);
    for (int i = n - 1; i > 0; --i) {
        const int j = static_cast<int>(rng.next() * static_cast<float>(i + 1));
        const int held = values[i];
        values[i] = values[j];
        values[j] = held;

        trace[0] = j;
        for (int k = 0; k < n; ++k) trace[1 + k] = values[k];
        trace += 1 + n;
    }
}

// No randomness: each thread shuffles 1, 2, 3 by one possible pair of draws, the first from
// threadIdx.y and the second from threadIdx.x, and records the order as a three-digit number.
__global__ void every_shuffle_kernel(int* orders) {
    int values[3] = {1, 2, 3};
    for (int i = 2; i > 0; --i) {
        const unsigned j = i == 2 ? threadIdx.y : threadIdx.x;
        const int held = values[i];
        values[i] = values[j];
        values[j] = held;
    }
    orders[threadIdx.y * blockDim.x + threadIdx.x] = 100 * values[0] + 10 * values[1] + values[2];
}

// ---- Host references

template <class Rng>
std::vector<float> draws_host(uint64_t first_seed, int seeds, int draws) {
    std::vector<float> values;
    for (int t = 0; t < seeds; ++t) {
        Rng rng(first_seed + t);
        for (int k = 0; k < draws; ++k) values.push_back(rng.next());
    }
    return values;
}

std::vector<int> shuffle_host(std::vector<int> values, uint64_t seed) {
    SimpleRNG rng(seed);
    std::vector<int> trace;
    for (std::size_t left = values.size(); left > 1; --left) {
        trace.push_back(static_cast<int>(rng.next() * static_cast<float>(left)));
        std::swap(values[left - 1], values[trace.back()]);
        trace.insert(trace.end(), values.begin(), values.end());
    }
    return trace;
}

std::vector<int> every_shuffle_host(int second_choices) {
    std::vector<int> orders;
    for (int pair = 0; pair < 3 * second_choices; ++pair) {
        std::string digits = "123";
        std::swap(digits[2], digits[pair / second_choices]);
        std::swap(digits[1], digits[pair % second_choices]);
        orders.push_back(std::stoi(digits));
    }
    return orders;
}

// ---- Worked examples

template <class Rng>
std::vector<float> draws(uint64_t first_seed, int seeds, int count) {
    return lab::run_kernel(
        "draws_kernel", draws_host<Rng>(first_seed, seeds, count), [&](float* out) {
            draws_kernel<Rng>
                <<<lab::blocks_for(seeds), lab::block_size>>>(out, first_seed, seeds, count);
        });
}

void print_draws(const char* label, const std::vector<float>& values, int decimals) {
    std::printf("  %-26s", label);
    for (const float value : values) std::printf(" %.*f", decimals, value);
    std::printf("\n");
}

void same_seed_same_stream() {
    std::printf("The same seed gives the same stream\n");
    print_draws("tensor a, SimpleRNG(42)", draws<SimpleRNG>(42, 1, 4), 4);
    print_draws("tensor b, SimpleRNG(42)", draws<SimpleRNG>(42, 1, 4), 4);
}

void argument_order() {
    std::printf("\nFour draws as the arguments of one call\n");
    for (const bool last_first : {false, true}) {
        std::vector<float> expected = draws_host<SimpleRNG>(42, 1, 4);
        if (last_first) std::reverse(expected.begin(), expected.end());
        const auto values = lab::run_kernel("arguments_kernel", expected, [&](float* out) {
            arguments_kernel<<<1, 1>>>(out, 42, last_first);
        });
        print_draws(last_first ? "evaluated last to first" : "evaluated first to last", values, 4);
    }
}

void first_draw() {
    std::printf("\nThe first draws\n");
    print_draws("NaiveRNG(42)", draws<NaiveRNG>(42, 1, 3), 6);
    print_draws("SimpleRNG(42)", draws<SimpleRNG>(42, 1, 3), 6);
    print_draws("NaiveRNG(1000000007)", draws<NaiveRNG>(1'000'000'007, 1, 2), 6);
    print_draws("NaiveRNG(2^63)", draws<NaiveRNG>(uint64_t{1} << 63, 1, 2), 6);
    print_draws("SimpleRNG(its constant)", draws<SimpleRNG>(lab::golden_bits, 1, 3), 6);
    print_draws("SplitMixRNG(that constant)", draws<SplitMixRNG>(lab::golden_bits, 1, 3), 6);
}

template <class Rng>
void across_seeds(const char* name) {
    const std::vector<float> values = draws<Rng>(0, 1024, 2);
    std::set<float> first, second;
    for (std::size_t i = 0; i < values.size(); ++i) (i % 2 == 0 ? first : second).insert(values[i]);
    std::printf("  %-11s  distinct first draws: %4zu, the least %.8f; second draws: %4zu\n", name,
                first.size(), *first.begin(), second.size());
}

template <class Rng>
void four_seeds_xored(const char* name) {
    constexpr int length = 1001;
    const std::vector<float> values = draws<Rng>(0, 4, length);
    std::printf("  %-11s ", name);
    for (const int discarded : {0, 1, 10, 1000}) {
        unsigned bits = 0;
        for (int seed = 0; seed < 4; ++seed) {
            bits ^= static_cast<unsigned>(values[seed * length + discarded] * (1 << 24));
        }
        std::printf(" %06x", bits);
    }
    std::printf("\n");
}

void fisher_yates(const std::vector<int>& start, uint64_t seed) {
    const int n = static_cast<int>(start.size());
    const auto trace = lab::run_kernel("shuffle_kernel", shuffle_host(start, seed), [&](int* out) {
        auto values = lab::Tensor<int>::from_host(start);
        shuffle_kernel<<<1, 1>>>(out, values.data(), n, seed);
    });
    std::printf("\nFisher-Yates on %s with SimpleRNG(%s)\n", lab::join(start).c_str(),
                lab::to_text(seed).c_str());
    std::vector<int> values;
    auto row = trace.begin();
    for (int i = n - 1; i > 0; --i, row += 1 + n) {
        values.assign(row + 1, row + 1 + n);
        std::printf("  i = %d, j = %d: %s\n", i, *row, lab::join(values).c_str());
    }
    for (const auto& result : {values, std::vector<int>(n, start[n / 2])}) {
        const bool same_values = std::is_permutation(start.begin(), start.end(), result.begin());
        std::printf("  %s: sum %d, %s\n", lab::join(result).c_str(),
                    std::accumulate(result.begin(), result.end(), 0),
                    same_values ? "a permutation" : "not a permutation");
    }
}

void every_shuffle(const char* label, int second_choices) {
    const auto orders = lab::run_kernel(
        "every_shuffle_kernel", every_shuffle_host(second_choices),
        [&](int* out) { every_shuffle_kernel<<<1, dim3(second_choices, 3)>>>(out); });
    std::map<int, int> ways;
    for (const int order : orders) ++ways[order];
    std::printf("  %-22s", label);
    for (const auto& [order, count] : ways) std::printf("  %d: %d", order, count);
    std::printf("  of %zu\n", orders.size());
}

int main() {
    return lab::run_lab(lab::WithoutGpu::print_host_references, [] {
        same_seed_same_stream();
        argument_order();
        first_draw();
        std::printf("\n1024 threads, each seeded by its index\n");
        across_seeds<NaiveRNG>("NaiveRNG");
        across_seeds<SimpleRNG>("SimpleRNG");
        across_seeds<SplitMixRNG>("SplitMixRNG");
        std::printf("\nSeeds 0, 1, 2 and 3 XORed, after discarding 0, 1, 10 and 1000 draws\n");
        four_seeds_xored<SimpleRNG>("SimpleRNG");
        four_seeds_xored<SplitMixRNG>("SplitMixRNG");
        fisher_yates({10, 20, 30, 40, 50}, 7);
        std::printf("\nHow many sequences of draws reach each order of 1, 2, 3\n");
        every_shuffle("j from 0..i", 2);
        every_shuffle("j from the whole range", 3);
    });
}
