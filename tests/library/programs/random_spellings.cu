// Each named function against the distribution that it stands for. Prints a line for each.
#include "lab/harness.cuh"
#include "lab/random.cuh"
#include "lab/sampling.cuh"

using lab::Generator, lab::Tensor;
using std::int64_t;

static_assert(sizeof(Generator) == 8 && std::is_trivially_copyable_v<Generator>);
constexpr int n = 12;

template <class T, class Into>
void same(const char* name, const Tensor<T>& expected, const Tensor<T>& given,
          const Tensor<T>& by_default, const Into& into) {
    lab::compare(name, given.to_host(), expected.to_host());
    lab::compare(name, by_default.to_host(), expected.to_host());
    lab::run_kernel(name, expected.to_host(), into);
    std::printf("%s %s\n", name, lab::to_string(given.shape()).c_str());
}

// `draw(i)` gives a Vec: row i of the tensor.
template <class T, class Draw>
void same_rows(const Tensor<T>& expected, const Draw& draw) {
    std::vector<T> values;
    for (int i = 0; values.size() < n; ++i) {
        for (const T value : draw(i).values) values.push_back(value);
    }
    lab::compare("rows", values, expected.to_host());
}

void distributions(Generator rng) {
    const auto uniform = lab::sample(rng, {n}, lab::Uniform<float>(1, 2));
    same("uniform", uniform, lab::uniform<float>(rng, {3, 4}, 1, 2), lab::uniform({n}, 1.0f, 2.0f),
         [&](float* out) { lab::uniform_into(rng, out, n, 1, 2); });
    same_rows(uniform, [&](int i) { return rng.uniform<float, 3>(i, 1, 2); });

    const auto normal = lab::sample(rng, {n}, lab::Normal<double>(1, 2));
    same("normal", normal, lab::normal<double>(rng, {n}, 1, 2), lab::normal<double>({n}, 1, 2),
         [&](double* out) { lab::normal_into(rng, out, n, 1, 2); });
    same_rows(normal, [&](int i) { return rng.normal<double, 4>(i, 1, 2); });

    const auto lognormal = lab::sample(rng, {n}, lab::Lognormal<float>(1, 2));
    same("lognormal", lognormal, lab::lognormal<float>(rng, {n}, 1, 2),
         lab::lognormal<float>({n}, 1, 2),
         [&](float* out) { lab::lognormal_into(rng, out, n, 1, 2); });
    same_rows(lognormal, [&](int i) { return rng.lognormal<float, 2>(i, 1, 2); });

    const auto exponential = lab::sample(rng, {n}, lab::Exponential<float>(3));
    same("exponential", exponential, lab::exponential<float>(rng, {n}, 3),
         lab::exponential<float>({n}, 3),
         [&](float* out) { lab::exponential_into(rng, out, n, 3); });
    same_rows(exponential, [&](int i) { return rng.exponential<float, 1>(i, 3); });

    const auto bernoulli = lab::sample(rng, {n}, lab::Bernoulli<int>(0.2));
    same("bernoulli", bernoulli, lab::bernoulli<int>(rng, {n}, 0.2), lab::bernoulli<int>({n}, 0.2),
         [&](int* out) { lab::bernoulli_into(rng, out, n, 0.2); });
    same_rows(bernoulli, [&](int i) { return rng.bernoulli<int, 6>(i, 0.2); });

    const auto integers = lab::sample(rng, {n}, lab::UniformInt<int64_t>(-3, 60));
    same("uniform_int", integers, lab::uniform_int<int64_t>(rng, {n}, -3, 60),
         lab::uniform_int<int64_t>({n}, -3, 60),
         [&](int64_t* out) { lab::uniform_int_into(rng, out, n, -3, 60); });
    same_rows(integers, [&](int i) { return rng.uniform_int<int64_t, 3>(i, -3, 60); });

    const auto rows = lab::multivariate_normal<float>(n / 2, {1, 2}, {3, 0, 4, 5});
    same_rows(rows,
              [&](int i) { return rng.multivariate_normal<float, 2>(i, {1, 2}, {3, 0, 4, 5}); });
    std::printf("multivariate_normal %s\n", lab::to_string(rows.shape()).c_str());
}

void sampling(Generator rng) {
    const lab::CdfTable table(Tensor<float>::from_host({2, 3, 5}));
    same("categorical", lab::categorical(rng, table, n), lab::categorical(rng, {2, 3, 5}, n),
         lab::categorical({2, 3, 5}, n),
         [&](int64_t* out) { lab::categorical_into(rng, out, n, table); });
    same("permutation", lab::permutation(rng, n), lab::permutation<int64_t>(rng, n),
         lab::permutation(n), [&](int64_t* out) { lab::permutation_into(rng, out, n); });
}

template <class Work>
void refused(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        std::printf("%s\n", error.what());
    }
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        (void)lab::seed(99);  // sets nothing
        distributions(lab::seed(lab::default_seed));
        sampling(Generator());
        refused([] { lab::uniform_int<int>({3}, 0, 3'000'000'000); });
        refused([] { lab::uniform_int<int64_t>({3}, 0.5, 6); });
        refused([] { Generator().normal<float>(0, 0, -1); });
        refused([] { lab::normal<float>({2, -1}); });
    });
}
