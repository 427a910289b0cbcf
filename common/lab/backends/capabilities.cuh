// What a backend can do. It gains a capability, for one scalar type, by specialising one of these
// templates. The members below show what the specialisation must define.
#pragma once

#include "../generator.cuh"

namespace lab {

template <class T>
struct Spectrum;  // in fractional/spectrum.cuh

// Paths `first` and onwards of the endless sequence that `rng` stands for.
struct Batch {
    Generator rng;
    std::int64_t first, paths;
};

// Lets the host stand in, for a process that no kernel can carry.
template <class Backend, class T>
struct HostCapability {
    static constexpr bool present = false;
};

// Steps an EulerJob. Here and below, `out` is in the backend's own memory.
template <class Backend, class T>
struct EulerCapability {
    static constexpr bool present = false;

    template <class Job>
    static void run(const Backend& backend, const Job& job, T* out);
};

// Draws fractional noise. It is an object, to keep buffers and plans for up to `most_paths` at
// once.
template <class Backend, class T>
struct NoiseCapability {
    static constexpr bool present = false;

    NoiseCapability(const Backend& backend, const Spectrum<T>& spectrum, std::int64_t most_paths);
    void run(const Batch& batch, T* out);
};

// Draws noise in two dimensions, and sums it along both.
template <class Backend, class T>
struct SheetCapability {
    static constexpr bool present = false;

    SheetCapability(const Backend& backend, const Spectrum<T>& spectrum, std::int64_t most_paths);
    void run(const Batch& batch, T* out);
};

// A base for a specialisation that covers both.
template <class T>
struct ForFloatAndDouble {
    static constexpr bool present = detail::is_real<T>;
};

namespace detail {

template <class Backend, class T>
constexpr bool has_any_capability =
    HostCapability<Backend, T>::present || EulerCapability<Backend, T>::present ||
    NoiseCapability<Backend, T>::present || SheetCapability<Backend, T>::present;

}  // namespace detail
}  // namespace lab
