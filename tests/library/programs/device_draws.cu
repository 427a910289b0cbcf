// Answers the calls of draw_calls.h on the device. Where there are several ways to get the same
// values it takes them all, and fails unless they agree.
#include "draw_calls.h"
#include "lab/compare.cuh"
#include "lab/random.cuh"
#include "lab/sampling.cuh"
#include "lab/xorshift.cuh"

template <class Distribution>
__global__ void backwards_kernel(typename Distribution::Value* out, int64_t count, uint64_t first,
                                 lab::Generator rng, Distribution distribution) {
    for (int64_t i = count - 1 - lab::global_index(); i >= 0;
         i -= int64_t{gridDim.x} * blockDim.x) {
        out[i] = rng.draw(distribution, first + i);
    }
}

// `fill(out, stream)` writes to the middle of a buffer, at an address that suits no wide store.
template <class T, class Fill>
void compare_into(const std::vector<T>& expected, const Fill& fill) {
    std::vector<T> padded(expected.size() + 2, 77);
    auto buffer = lab::Tensor<T>::from_host(padded);
    cudaStream_t stream = nullptr;
    LAB_CHECK(cudaStreamCreate(&stream));
    fill(buffer.data() + 1, stream);
    LAB_CHECK(cudaStreamDestroy(stream));
    std::copy(expected.begin(), expected.end(), padded.begin() + 1);
    lab::compare("into a buffer", buffer.to_host(), padded);
}

template <class Distribution>
std::string every_way(const Call& call, const Distribution& distribution) {
    using T = typename Distribution::Value;
    lab::Tensor<T> drawn({call.count});
    backwards_kernel<<<3, 37>>>(drawn.data(), call.count, call.first, call.rng, distribution);
    const std::vector<T> values = drawn.to_host();
    if (call.first == 0) {
        lab::compare("as a tensor", lab::sample(call.rng, {call.count}, distribution).to_host(),
                     values);
        compare_into(values, [&](T* out, cudaStream_t stream) {
            lab::sample_into(call.rng, out, call.count, distribution, stream);
        });
    }
    return bytes_of(values);
}

// The parameters are the number of means, the means, and the factor.
template <class T>
std::string multivariate(const Call& call) {
    const std::size_t n = call.at<int>(0);
    const auto mean = call.list<T>(1, n + 1), factor = call.list<T>(n + 1, call.words.size());
    const auto values = lab::multivariate_normal(call.rng, call.count, mean, factor).to_host();
    const lab::MultivariateNormal<T> normal(mean, factor);
    compare_into(values, [&](T* out, cudaStream_t stream) {
        lab::multivariate_normal_into(call.rng, out, call.count, normal, stream);
    });
    return bytes_of(values);
}

template <class T>
std::string sampling(const Call& call) {
    const auto weights = call.list<double>(0, call.words.size());
    if (call.name == "alias") return every_way(call, lab::AliasTable(weights).sampler<T>());
    if (call.name == "alias_table") return bytes_of(lab::AliasTable(weights).columns().to_host());
    if (call.name == "permutation") {
        const std::vector<T> values = lab::permutation<T>(call.rng, call.count).to_host();
        compare_into(values, [&](T* out, cudaStream_t stream) {
            lab::permutation_into(call.rng, out, call.count, stream);
        });
        return bytes_of(values);
    }
    if (call.name == "categorical") {
        const std::vector<T> values = lab::categorical<T>(call.rng, weights, call.count).to_host();
        if (bytes_of(values) == every_way(call, lab::CdfTable(weights).sampler<T>()))
            return bytes_of(values);
        throw std::runtime_error("categorical differs from its table");
    }
    return "";
}

// Four draws of each of lab 02's generators, seeded by its index, after FIRST are thrown away.
std::string xorshift_streams(const Call& call) {
    std::vector<float> values;
    for (int64_t seed = 0; seed < call.count; ++seed) {
        lab::Xorshift64 rng =
            call.words.at(0) == "simple" ? lab::SimpleRNG(seed) : lab::Xorshift64(seed);
        for (uint64_t k = 0; k < call.first; ++k) rng.next();
        for (int k = 0; k < 4; ++k) values.push_back(rng.next());
    }
    return bytes_of(values);
}

template <class T>
std::string answer(const Call& call) {
    if (call.name == "xorshift") return xorshift_streams(call);
    if constexpr (std::is_floating_point_v<T>) {
        if (call.name == "multivariate_normal") return multivariate<T>(call);
    } else if constexpr (std::is_signed_v<T>) {
        if (call.name != "uniform_int") return sampling<T>(call);
    }
    return with_distribution<T>(
        call, [&](const auto& distribution) { return every_way(call, distribution); });
}

int main(int /*argc*/, char** argv) {
    return answer_calls(argv[1],
                        [](const Call& call, auto zero) { return answer<decltype(zero)>(call); });
}
