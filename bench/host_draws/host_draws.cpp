// Fills 2^24 floats on one core. Each is compared with a single draw before the timing is printed.
#include <array>
#include <chrono>
#include <vector>

#include "lab/host_random.cuh"

template <class Distribution>
void measure(const char* name, const Distribution& distribution) {
    constexpr int n = 1 << 24;
    const lab::Generator rng(42);
    std::vector<float> out(n, NAN);
    std::array<double, 11> seconds{};
    for (double& sample : seconds) {
        const auto start = std::chrono::steady_clock::now();
        lab::sample_on_host(rng, out.data(), n, distribution);
        sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    for (int i = 0; i < n; ++i) {
        if (out[i] != rng.draw(distribution, i)) throw std::runtime_error("wrong values");
    }
    std::sort(seconds.begin(), seconds.end());
    std::printf("%s %.0f M/s\n", name, n / seconds[seconds.size() / 2] / 1e6);
}

int main() try {
    measure("uniform", lab::Uniform<float>());
    measure("normal", lab::Normal<float>());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
