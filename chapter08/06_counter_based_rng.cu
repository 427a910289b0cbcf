// Lab 06: counter-based generation. Nothing is carried from draw to draw: a key and an element's
// index decide its value. So any thread may draw any element, in any order.
//
//   make run LAB=06   or   nvcc -arch=sm_80 06_counter_based_rng.cu -o 06_counter_based_rng
#include <cinttypes>
#include <set>
#include <thread>

#include "../common/lab/harness.cuh"
#include "../common/lab/random.cuh"

using lab::Generator, lab::Words;
using std::int64_t, std::uint32_t, std::uint64_t;

// Two ways to give task k of a run a generator of its own.
enum class Tasks : std::uint8_t { seed_plus_k, substream_k };

__host__ __device__ Generator for_task(Tasks how, uint64_t seed, uint64_t k) {
    if (how == Tasks::seed_plus_k) return Generator(seed + k);  // PLANTED BUG: runs overlap
    return Generator(seed).substream(k);
}

// ---- Kernels

__global__ void philox_kernel(uint32_t* out, Words counter, uint64_t key) {
    const Words words = lab::philox4x32(counter, key);
    for (int k = 0; k < 4; ++k) out[k] = words[k];
}

// SplitMix64 is counter-based too: its state only ever steps by a constant.
__global__ void splitmix_kernel(uint64_t* out, uint64_t seed) {
    out[threadIdx.x] = lab::splitmix64(seed + threadIdx.x * lab::golden_bits);
}

// A word as a fraction, in cuRAND's way and in ours.
__global__ void fraction_kernel(float* out, uint32_t word) {
    out[0] = fmaf(static_cast<float>(word), 0x1p-32f, 0x1p-33f);
    out[1] = lab::Uniform<float>().from_bits(word);
}

// The generator is an ordinary argument. It is asked for element i, whichever thread asks.
__global__ void draw_kernel(float* out, int64_t n, Generator rng) {
    const int64_t stride = static_cast<int64_t>(gridDim.x) * blockDim.x;
    for (int64_t i = lab::global_index(); i < n; i += stride) out[i] = rng.uniform<float>(i);
}

// Block s is the run with seed s, and its thread k is task k.
__global__ void first_words_kernel(uint64_t* out, Tasks how) {
    out[lab::global_index()] = for_task(how, blockIdx.x, threadIdx.x).bits<uint64_t>(0);
}

// ---- Host references

std::vector<uint32_t> philox_host(Words counter, uint64_t key) {
    std::vector<uint32_t> x(counter.values, counter.values + 4);
    for (uint32_t round = 0; round < 10; ++round) {
        const uint64_t first = x[0] * uint64_t{0xD2511F53}, second = x[2] * uint64_t{0xCD9E8D57};
        const uint32_t key0 = key + round * 0x9E3779B9ULL,
                       key1 = (key >> 32) + round * 0xBB67AE85ULL;
        x = {static_cast<uint32_t>(second >> 32) ^ x[1] ^ key0, static_cast<uint32_t>(second),
             static_cast<uint32_t>(first >> 32) ^ x[3] ^ key1, static_cast<uint32_t>(first)};
    }
    return x;
}

std::vector<float> forwards(Generator rng, int64_t n) {
    std::vector<float> values(n);
    for (int64_t i = 0; i < n; ++i) values[i] = rng.uniform<float>(i);
    return values;
}

std::vector<float> backwards(Generator rng, int64_t n) {
    std::vector<float> values(n);
    for (int64_t i = n - 1; i >= 0; --i) values[i] = rng.uniform<float>(i);
    return values;
}

std::vector<float> in_two_threads(Generator rng, int64_t n) {
    std::vector<float> values(n);
    const auto fill = [&](int64_t first, int64_t end) {
        lab::sample_on_host(rng, &values[first], end - first, lab::Uniform<float>(), first);
    };
    std::thread other(fill, n / 3, n);
    fill(0, n / 3);
    other.join();
    return values;
}

// ---- Worked examples

std::vector<uint32_t> philox(Words counter, uint64_t key) {
    return lab::run_kernel("philox_kernel", philox_host(counter, key),
                           [&](uint32_t* out) { philox_kernel<<<1, 1>>>(out, counter, key); });
}

void show_block(const char* label, Words counter, uint64_t key) {
    const auto x = philox(counter, key);
    std::printf("  %-22s %08x %08x %08x %08x\n", label, x[0], x[1], x[2], x[3]);
}

void known_answers() {
    std::printf("Philox4x32-10\n");
    show_block("all zero", {0, 0, 0, 0}, 0);
    show_block("all ones", {~0U, ~0U, ~0U, ~0U}, ~uint64_t{0});
    show_block("the digits of pi", {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
               0x299f31d0'a4093822);
    show_block("curand_init(42, 0, 0)", {0, 0, 0, 0}, 42);
    constexpr uint32_t draw = 9999;  // counting from 0
    std::printf("  C++26's philox4x32, 10000th draw: %u\n",
                philox({draw / 4, 0, 0, 0}, 20111115)[draw % 4]);
}

void scrambled_seed() {
    constexpr uint64_t seed = 1234567;
    const std::vector<uint64_t> expected{Generator(seed).key(),
                                         lab::splitmix64(seed + lab::golden_bits)};
    const auto outputs = lab::run_kernel(
        "splitmix_kernel", expected, [&](uint64_t* out) { splitmix_kernel<<<1, 2>>>(out, seed); });
    std::printf("\nSplitMix64 from %" PRIu64 ": %s\n", seed, lab::join(outputs).c_str());
}

void highest_word() {
    constexpr uint32_t word = 0xffffffff;
    const std::vector<float> expected{static_cast<float>((word + 0.5) / 0x1p32),
                                      static_cast<float>((word >> 8) / 0x1p24)};
    const auto u = lab::run_kernel("fraction_kernel", expected,
                                   [&](float* out) { fraction_kernel<<<1, 1>>>(out, word); });
    std::printf("The word %08x is %.8f to curand_uniform, and %.8f to us\n", word, u[0], u[1]);
}

void show_draws(const std::string& label, const std::vector<float>& u) {
    std::printf("  %-28s %.6f %.6f ... %.6f\n", label.c_str(), u[0], u[1], u.back());
}

void any_order() {
    constexpr int64_t n = 10'000;
    const Generator rng(42);
    const std::vector<float> expected = forwards(rng, n);
    std::printf("\n%" PRId64 " draws of Generator(42), compared in full\n", n);
    for (const auto& [label, values] :
         {std::pair("host, backwards", backwards(rng, n)),
          std::pair("host, in two threads", in_two_threads(rng, n))}) {
        lab::compare(label, values, expected);
        show_draws(label, values);
    }
    for (const auto& shape : {std::pair(1, 1), std::pair(3, 5), std::pair(40, 256)}) {
        const auto values = lab::run_kernel("draw_kernel", expected, [&](float* out) {
            draw_kernel<<<shape.first, shape.second>>>(out, n, rng);
        });
        show_draws("grid " + lab::to_text(shape.first) + ", block " + lab::to_text(shape.second),
                   values);
    }
    show_draws("lab::uniform",
               lab::run_kernel("uniform", expected, [&] { return lab::uniform<float>(rng, {n}); }));
}

void no_hidden_state() {
    constexpr int64_t n = 5;
    const auto show = [&](const char* label, Generator same_as, const auto& fill) {
        show_draws(label, lab::run_kernel(label, forwards(same_as, n), fill));
    };
    const Generator rng = lab::seed(7), first = rng.substream(0), second = rng.substream(1);
    std::printf("\nThere is no hidden state\n");
    show("rng", rng, [&] { return lab::uniform<float>(rng, {n}); });
    show("rng again", rng, [&] { return lab::uniform<float>(rng, {n}); });  // PLANTED BUG: a copy
    show("rng.substream(0)", first, [&] { return lab::uniform<float>(first, {n}); });
    show("rng.substream(1)", second, [&] { return lab::uniform<float>(second, {n}); });
    const Generator usual(lab::default_seed);
    show("no generator", usual, [&] { return lab::uniform<float>({n}); });
    show("Generator(default_seed)", usual, [&] { return lab::uniform<float>(usual, {n}); });
}

void across_seeds(const char* label, Tasks how) {
    constexpr int seeds = 32, tasks = 32;
    std::vector<uint64_t> expected(seeds * tasks);
    for (int i = 0; i < seeds * tasks; ++i) {
        expected[i] = for_task(how, i / tasks, i % tasks).bits<uint64_t>(0);
    }
    const auto words = lab::run_kernel("first_words_kernel", expected, [&](uint64_t* out) {
        first_words_kernel<<<seeds, tasks>>>(out, how);
    });
    std::printf("  %-28s %4zu different of %zu; the first four XOR to %06" PRIx64 "\n", label,
                std::set(words.begin(), words.end()).size(), words.size(),
                (words[0] ^ words[1] ^ words[2] ^ words[3]) >> 40);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        known_answers();
        scrambled_seed();
        highest_word();
        any_order();
        no_hidden_state();
        std::printf("\nThe first draw of tasks 0..31, in runs with seeds 0..31\n");
        across_seeds("Generator(seed + k)", Tasks::seed_plus_k);
        across_seeds("Generator(seed).substream(k)", Tasks::substream_k);
    });
}
