// Answers the calls of draw_calls.h in plain C++, fast enough for large samples.
#include "draw_calls.h"

// COUNT rows, each from the seed or the substream with its number.
template <class T, class Fill>
std::string rows(const Call& call, int64_t length, const Fill& fill) {
    std::vector<T> values(call.count * length);
    for (int64_t k = 0; k < call.count; ++k) {
        fill(call.words.at(0) == "seeds" ? lab::Generator(k) : call.rng.substream(k),
             &values[k * length]);
    }
    return bytes_of(values);
}

// The first word is FIRST, and a normal's direction is COUNT.
template <class T>
std::string from_bits(const Call& call) {
    const std::string& name = call.words.at(0);
    const T a = call.at<T>(1), b = call.at<T>(2);
    return bytes_of(std::vector{
        name == "uniform"     ? lab::Uniform<T>(a, b).from_bits(call.first)
        : name == "normal"    ? lab::Normal<T>(a, b).from_bits(call.first, call.count)
        : name == "lognormal" ? lab::Lognormal<T>(a, b).from_bits(call.first, call.count)
                              : lab::Exponential<T>(a).from_bits(call.first)});
}

template <class T>
std::string answer(const Call& call) {
    if constexpr (std::is_floating_point_v<T>) {
        if (call.name == "from_bits") return from_bits<T>(call);
        if (call.name == "cholesky")
            return bytes_of(lab::cholesky(call.list<T>(0, call.words.size())));
        if (call.name == "streams") {
            return rows<T>(call, 4, [](lab::Generator rng, T* out) {
                lab::sample_on_host(rng, out, 4, lab::Uniform<T>());
            });
        }
    } else if (call.name == "shuffles") {
        const auto n = call.at<int64_t>(1);
        return rows<T>(call, n, [&](lab::Generator rng, T* out) {
            const lab::Permutation order(rng, n);
            for (int64_t i = 0; i < n; ++i) out[i] = order(i);
        });
    } else if (call.name == "part_of_permutation") {
        const lab::Permutation order(call.rng, call.at<int64_t>(0));
        std::vector<T> values(call.count);
        for (int64_t i = 0; i < call.count; ++i) values[i] = order(call.first + i);
        return bytes_of(values);
    }
    return with_distribution<T>(call, [&](const auto& distribution) {
        std::vector<T> values(call.count);
        lab::sample_on_host(call.rng, values.data(), call.count, distribution, call.first);
        return bytes_of(values);
    });
}

int main(int /*argc*/, char** argv) {
    return answer_calls(argv[1],
                        [](const Call& call, auto zero) { return answer<decltype(zero)>(call); });
}
