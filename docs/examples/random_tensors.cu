// The example of docs/random.md.
#include "lab/harness.cuh"
#include "lab/random.cuh"
#include "lab/sampling.cuh"

void example() {
    const lab::Generator rng(42);
    auto u = lab::uniform<float>(rng.substream(0), {1000}, 1.0f, 2.0f);
    auto w = lab::normal<float>(rng.substream(1), {64, 48}, 0.0f, 0.02f);
    auto k = lab::uniform_int<std::int64_t>(rng.substream(2), {1000}, 0, 6);
    auto c = lab::categorical(rng.substream(3), {0.2, 0.3, 0.5}, 10000);
    auto p = lab::permutation(rng.substream(4), 150);
    const float same_as_w7 = rng.substream(1).normal<float>(7, 0.0f, 0.02f);
    lab::compare<float>("element 7", {w.to_host()[7]}, {same_as_w7});
}

int main() { return lab::run_lab(lab::WithoutGpu::skip, example); }
