// A process is a method, which says what to draw, on a backend, which says where.
//
// A method has a Scalar, path_shape(), scratch_bytes() for each path, a `fallback` reason or null,
// and a Runner for any backend. Its check_capabilities() asserts what that Runner needs.
#pragma once

#include <optional>

#include "sampler.cuh"

namespace lab {
namespace detail {

template <class Method, class Backend>
constexpr bool check_capabilities() {
    if constexpr (falls_back<Method, Backend>) {
        static_assert(HostCapability<Backend, typename Method::Scalar>::present,
                      "this backend has no host capability for this scalar type");
        return true;
    } else {
        return Method::template check_capabilities<Backend>();
    }
}

}  // namespace detail

template <class Method, class Backend = Cpu>
class Process : public Method {
    using T = typename Method::Scalar;
    static_assert(detail::check_capabilities<Method, Backend>());

  public:
    using Method::Method;
    Process(Backend backend, const Method& method) : Method(method), backend_(std::move(backend)) {}

    // The same process somewhere else.
    template <class Other>
    Process<Method, Other> on() const {
        return with_backend(Other());
    }
    template <class Other>
    Process<Method, Other> with_backend(Other handle) const {
        return {std::move(handle), *this};
    }

    const Backend& backend() const { return backend_; }
    Result<DeviceInfo> probe() const { return backend_.probe(); }

    // Whether a kernel can carry this process, and if not, why. No device is asked.
    bool device_ready() const { return Method::fallback == nullptr; }
    std::optional<std::string> device_fallback() const {
        if constexpr (Method::fallback == nullptr) {
            return std::nullopt;
        } else {
            return Method::fallback;
        }
    }

    Sampler<Method, Backend> sampler(std::int64_t most_paths) const {
        return {*this, backend_, most_paths};
    }

    // The first axis counts the paths. Path p depends only on `rng` and p.
    HostTensor<T> sample(Generator rng, std::int64_t paths) const {
        return sampler(paths).sample(rng, paths);
    }
    // Path 0 alone.
    HostTensor<T> sample(Generator rng = Generator()) const {
        return {this->path_shape(), sample(rng, 1).values};
    }

    Result<HostTensor<T>> try_sample(Generator rng, std::int64_t paths) const {
        return detail::attempt([&] { return sample(rng, paths); });
    }
    Result<HostTensor<T>> try_sample(Generator rng = Generator()) const {
        return detail::attempt([&] { return sample(rng); });
    }

    void sample_into(Generator rng, T* out, std::int64_t paths) const {
        sampler(paths).sample_into(rng, out, paths);
    }

  private:
    Backend backend_ = Backend();
};

}  // namespace lab
