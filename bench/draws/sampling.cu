// Draws 2^26 classes, and a permutation of 2^26, checking each before it is timed.
#include <numeric>

#include "lab/harness.cuh"
#include "lab/sampling.cuh"
#include "lab/timing.cuh"

using std::int64_t;

constexpr int64_t n = int64_t{1} << 26;

template <class Fill, class IsRight>
void measure(const std::string& name, const Fill& fill, const IsRight& is_right) {
    lab::Tensor<int64_t> out({n});
    lab::poison(out);
    fill(out.data());
    if (!is_right(out.to_host())) throw lab::Mismatch(name + " gave wrong values");
    std::printf("%s %.4f ms\n", name.c_str(), 1e3 * lab::median_seconds([&] { fill(out.data()); }));
}

// Class k has weight 1 + k % 7. Each group of classes with one weight must get its share.
void measure_categorical(int classes) {
    std::vector<double> weights(classes), shares(7);
    for (int k = 0; k < classes; ++k) shares[k % 7] += weights[k] = 1 + k % 7;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const auto has_right_shares = [&](const std::vector<int64_t>& draws) {
        std::vector<double> counts(7);
        for (const int64_t k : draws) {
            if (k < 0 || k >= classes) return false;
            ++counts[k % 7];
        }
        return std::equal(
            counts.begin(), counts.end(), shares.begin(), [&](double count, double share) {
                return std::fabs(count - n * share / total) <= 6 * std::sqrt(n * share / total);
            });
    };

    const lab::Generator rng(42);
    const std::string name = "categorical " + lab::to_text(classes);
    const auto on_device = lab::Tensor<float>::from_host({weights.begin(), weights.end()});
    const lab::CdfTable cdf(on_device);
    const lab::AliasTable alias(weights);
    const auto with_new_cdf = [&](int64_t* out) {
        lab::categorical_into(rng, out, n, lab::CdfTable(on_device));
    };
    const auto with_cdf = [&](int64_t* out) { lab::categorical_into(rng, out, n, cdf); };
    const auto with_alias = [&](int64_t* out) { lab::categorical_into(rng, out, n, alias); };
    measure(name + ", CDF built each time", with_new_cdf, has_right_shares);
    measure(name + ", CDF kept", with_cdf, has_right_shares);
    measure(name + ", alias kept", with_alias, has_right_shares);
}

bool is_shuffled(const std::vector<int64_t>& order) {
    std::vector<bool> seen(n);
    int64_t rises = 0, last = 0;
    for (const int64_t value : order) {
        if (value < 0 || value >= n || seen[value]) return false;
        seen[value] = true;
        rises += value > std::exchange(last, value);
    }
    return std::fabs(rises - n / 2.0) < 6 * std::sqrt(n / 12.0);
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        for (const int classes : {3, 1000, 1 << 20}) measure_categorical(classes);
        measure(
            "permutation", [](int64_t* out) { lab::permutation_into(lab::Generator(42), out, n); },
            is_shuffled);
    });
}
