// The simulator's values are not NVIDIA's, so this prints only what both have in common.
#include <curand.h>

#include <cmath>

#include "../corpus.h"

constexpr int n = 1 << 18;

std::vector<float> fetch(const float* data) {
    std::vector<float> values(n);
    cudaMemcpy(values.data(), data, n * sizeof(float), cudaMemcpyDeviceToHost);
    return values;
}

void show_moments(const std::vector<float>& values) {
    double sum = 0, squares = 0;
    for (const double value : values) {
        sum += value;
        squares += value * value;
    }
    std::printf("mean %.1f, deviation %.1f\n", sum / n, std::sqrt(squares / n - sum * sum / n / n));
}

int main() {
    auto* data = fresh<float>(n);
    curandGenerator_t generator = nullptr, twin = nullptr;
    for (curandGenerator_t* each : {&generator, &twin}) {
        curandCreateGenerator(each, CURAND_RNG_PSEUDO_DEFAULT);
        curandSetPseudoRandomGeneratorSeed(*each, 7);
    }
    curandGenerateUniform(generator, data, n);
    const std::vector<float> first = fetch(data);
    show_moments(first);
    curandGenerateUniform(twin, data, n);
    std::printf("the same seed repeats: %d\n", fetch(data) == first);
    curandGenerateUniform(twin, data, n);
    std::printf("the next call repeats: %d\n", fetch(data) == first);

    curandGenerateNormal(generator, data, n, 3, 2);
    show_moments(fetch(data));
    curandGenerateLogNormal(generator, data, n, 0, 0.5f);
    show_moments(fetch(data));
    std::printf("an odd number of normals: %d\n", curandGenerateNormal(generator, data, 5, 0, 1));
}
