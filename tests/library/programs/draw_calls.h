// Reads calls for the random library, a line each: `TYPE NAME GENERATOR FIRST COUNT PARAMETER...`.
// GENERATOR is SEED[/SUBSTREAM...]. Call k's values go to the file `CALLS.k`, and a line of output
// says "ok" or gives the error.
#pragma once

#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

#include "lab/host_random.cuh"
#include "lab/permutation.cuh"

using std::int64_t, std::uint32_t, std::uint64_t;

struct Call {
    explicit Call(const std::string& line) {
        std::istringstream stream(line);
        std::string path, step;
        stream >> type >> name >> path >> first >> count;
        words.assign(std::istream_iterator<std::string>(stream), {});
        std::istringstream steps(path);
        for (bool is_seed = true; std::getline(steps, step, '/'); is_seed = false) {
            rng = is_seed ? lab::Generator(std::stoull(step)) : rng.substream(std::stoull(step));
        }
    }

    template <class T>
    T at(std::size_t k) const {
        return static_cast<T>(std::strtold(words.at(k).c_str(), nullptr));
    }

    template <class T>
    std::vector<T> list(std::size_t from, std::size_t to) const {
        std::vector<T> values;
        for (std::size_t k = from; k < to; ++k) values.push_back(at<T>(k));
        return values;
    }

    std::string type, name;
    lab::Generator rng;
    uint64_t first = 0;
    int64_t count = 0;
    std::vector<std::string> words;
};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T, class Use>
std::string with_distribution(const Call& call, const Use& use) {
    if constexpr (std::is_floating_point_v<T>) {
        if (call.name == "exponential") return use(lab::Exponential<T>(call.at<T>(0)));
        if (call.name == "bernoulli") return use(lab::Bernoulli<T>(call.at<double>(0)));
        const T a = call.at<T>(0), b = call.at<T>(1);
        if (call.name == "uniform") return use(lab::Uniform<T>(a, b));
        if (call.name == "normal") return use(lab::Normal<T>(a, b));
        if (call.name == "lognormal") return use(lab::Lognormal<T>(a, b));
    } else if constexpr (std::is_signed_v<T>) {
        if (call.name == "uniform_int")
            return use(lab::UniformInt<T>(call.at<T>(0), call.at<T>(1)));
    } else if (call.name == "bits") {
        return use(lab::RandomBits<T>());
    }
    throw std::runtime_error("no such call");
}

// `answer(call, T())` gives the bytes of the values.
template <class Answer>
int answer_calls(const char* path, const Answer& answer) noexcept {
    std::ifstream calls(path);
    int number = 0;
    for (std::string line; std::getline(calls, line); ++number) {
        try {
            const Call call(line);
            std::ofstream(path + ("." + std::to_string(number)), std::ios::binary)
                << (call.type == "float32"   ? answer(call, 0.0f)
                    : call.type == "float64" ? answer(call, 0.0)
                    : call.type == "int32"   ? answer(call, 0)
                    : call.type == "int64"   ? answer(call, int64_t{0})
                    : call.type == "uint32"  ? answer(call, uint32_t{0})
                                             : answer(call, uint64_t{0}));
            std::cout << "ok\n";
        } catch (const std::exception& error) {
            std::cout << error.what() << "\n";
        }
    }
    return 0;
}
