// Fills 2^24 floats on one core. Each is compared with a single draw before the timing is printed.
#include <vector>

#include "../host_clock.h"
#include "lab/host_random.cuh"

template <class Distribution>
void measure(const char* name, const Distribution& distribution) {
    constexpr int n = 1 << 24;
    const lab::Generator rng(42);
    std::vector<float> out(n, NAN);
    const double seconds =
        median_host_seconds([&] { lab::sample_on_host(rng, out.data(), n, distribution); });
    for (int i = 0; i < n; ++i) {
        if (out[i] != rng.draw(distribution, i)) throw std::runtime_error("wrong values");
    }
    std::printf("%s %.0f M/s\n", name, n / seconds / 1e6);
}

int main() try {
    measure("uniform", lab::Uniform<float>());
    measure("normal", lab::Normal<float>());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
