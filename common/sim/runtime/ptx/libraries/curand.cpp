// cuRAND's host API. The numbers have the right distributions, and the same seed gives the same
// ones again, but they are not NVIDIA's.
#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "hook.h"
#include "machine/lock.h"
#include "ptx/libraries/matrix.h"
#include "report/stop.h"

namespace warpbook::detail::ptx {
namespace {

enum RandomStatus : int {
    random_success = 0,
    not_initialized = 101,
    length_not_multiple = 105,
    launch_failure = 201
};

// Each value depends only on the seed and its place in the sequence.
struct Generator {
    std::uint64_t bits_at(std::uint64_t place) const {
        const auto mix = [](std::uint64_t z) {
            z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
            z = (z ^ z >> 27) * 0x94d049bb133111eb;
            return z ^ z >> 31;
        };
        return mix(mix(seed) + (offset + place + 1) * 0x9e3779b97f4a7c15);
    }

    // Above 0, and at most 1.
    double uniform_at(std::uint64_t place) const {
        return static_cast<double>((bits_at(place) >> 11) + 1) * 0x1p-53;
    }

    double normal_at(std::uint64_t place) const {
        const double radius = std::sqrt(-2 * std::log(uniform_at(place & ~1ULL)));
        const double angle = 2 * std::numbers::pi * uniform_at(place | 1);
        return radius * (place % 2 == 0 ? std::sin(angle) : std::cos(angle));
    }

    bool is_on_host = false;
    std::uint64_t seed = 0, offset = 0;
    cudaStream_t stream = nullptr;
};

auto& live_generators = *new std::set<Generator*>;

template <class Body>
RandomStatus generator_call(Generator* generator, const Body& body) {
    const std::lock_guard lock(runtime_mutex);
    if (live_generators.contains(generator)) return body();
    refuse_library_call("CURAND_STATUS_NOT_INITIALIZED",
                        "the generator is destroyed, or was never created");
    return not_initialized;
}

RandomStatus create_generator(Generator** result, int kind, bool is_on_host) {
    constexpr int first_quasirandom = 200;
    if (kind >= first_quasirandom) stop_unsupported("cuRAND's quasirandom generators on the host");
    const std::lock_guard lock(runtime_mutex);
    live_generators.insert(*result = new Generator{is_on_host});
    return random_success;
}

template <class T>
RandomStatus change(Generator* generator, T Generator::* setting, T value) {
    return generator_call(generator, [&] {
        generator->*setting = value;
        return random_success;
    });
}

// `draw(generator, place)` gives each value.
template <class T, class Draw>
RandomStatus generate(const char* name, Generator* generator, T* output, std::size_t count,
                      Draw draw) {
    return generator_call(generator, [&] {
        std::vector<T> values(count);
        for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<T>(draw(*generator, i));
        generator->offset += count;
        if (generator->is_on_host) {
            std::ranges::copy(values, output);
            return random_success;
        }
        const Matrix bytes{output, CUDA_R_8I, static_cast<std::int64_t>(count * sizeof(T)), 1, 0};
        const auto deliver = [bytes, values = std::move(values)](LibraryCall& call) mutable {
            call.move_bytes(bytes, values.data(), true);
        };
        return run_library_call(name, generator->stream, deliver) == cudaSuccess ? random_success
                                                                                 : launch_failure;
    });
}

template <class T>
RandomStatus generate_normal(const char* name, Generator* generator, T* output, std::size_t count,
                             double mean, double deviation, bool is_exponent) {
    if (count % 2 != 0) {
        refuse_library_call("CURAND_STATUS_LENGTH_NOT_MULTIPLE",
                            "normal numbers come in pairs, so ask for an even number of them");
        return length_not_multiple;
    }
    return generate(name, generator, output, count, [=](const Generator& from, std::size_t place) {
        const double normal = mean + deviation * from.normal_at(place);
        return is_exponent ? std::exp(normal) : normal;
    });
}

}  // namespace

WARPBOOK_HOOK int curandCreateGenerator(Generator** result, int kind) {
    return create_generator(result, kind, false);
}
WARPBOOK_HOOK int curandCreateGeneratorHost(Generator** result, int kind) {
    return create_generator(result, kind, true);
}

WARPBOOK_HOOK int curandDestroyGenerator(Generator* generator) {
    return generator_call(generator, [&] {
        live_generators.erase(generator);
        delete generator;
        return random_success;
    });
}

WARPBOOK_HOOK int curandSetPseudoRandomGeneratorSeed(Generator* generator, std::uint64_t seed) {
    const RandomStatus status = change(generator, &Generator::seed, seed);
    return status != random_success ? status
                                    : change<std::uint64_t>(generator, &Generator::offset, 0);
}
WARPBOOK_HOOK int curandSetGeneratorOffset(Generator* generator, std::uint64_t offset) {
    return change(generator, &Generator::offset, offset);
}
WARPBOOK_HOOK int curandSetStream(Generator* generator, cudaStream_t stream) {
    return change(generator, &Generator::stream, stream);
}
WARPBOOK_HOOK int curandGenerateSeeds(Generator* generator) {
    return generator_call(generator, [] { return random_success; });
}
WARPBOOK_HOOK int curandSetGeneratorOrdering(Generator* generator) {
    return curandGenerateSeeds(generator);
}

WARPBOOK_HOOK int curandGenerate(Generator* generator, unsigned* output, size_t count) {
    return generate(__func__, generator, output, count, std::mem_fn(&Generator::bits_at));
}
WARPBOOK_HOOK int curandGenerateUniform(Generator* generator, float* output, size_t count) {
    return generate(__func__, generator, output, count, std::mem_fn(&Generator::uniform_at));
}
WARPBOOK_HOOK int curandGenerateUniformDouble(Generator* generator, double* output, size_t count) {
    return generate(__func__, generator, output, count, std::mem_fn(&Generator::uniform_at));
}
WARPBOOK_HOOK int curandGenerateNormal(Generator* generator, float* output, size_t count,
                                       float mean, float deviation) {
    return generate_normal(__func__, generator, output, count, mean, deviation, false);
}
WARPBOOK_HOOK int curandGenerateNormalDouble(Generator* generator, double* output, size_t count,
                                             double mean, double deviation) {
    return generate_normal(__func__, generator, output, count, mean, deviation, false);
}
WARPBOOK_HOOK int curandGenerateLogNormal(Generator* generator, float* output, size_t count,
                                          float mean, float deviation) {
    return generate_normal(__func__, generator, output, count, mean, deviation, true);
}
WARPBOOK_HOOK int curandGenerateLogNormalDouble(Generator* generator, double* output, size_t count,
                                                double mean, double deviation) {
    return generate_normal(__func__, generator, output, count, mean, deviation, true);
}
WARPBOOK_HOOK int curandGeneratePoisson(Generator* generator, unsigned* output, size_t count,
                                        double mean) {
    return generate(__func__, generator, output, count,
                    [=](const Generator& from, std::size_t place) {
                        std::minstd_rand bits(from.bits_at(place));
                        return std::poisson_distribution<unsigned>(mean)(bits);
                    });
}

}  // namespace warpbook::detail::ptx
