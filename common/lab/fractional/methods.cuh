// The methods that rest on a spectrum, for any backend.
#pragma once

#include "../euler/method.cuh"
#include "../euler/models.cuh"
#include "spectrum.cuh"

namespace lab {

// One axis of a sheet.
struct FractionalAxis {
    double hurst;
    TimeGrid grid;
};

namespace detail {

// What noise and sheet have in common: the capability does all the work.
template <class T, template <class, class> class Capability>
class SpectralMethod {
  public:
    using Scalar = T;
    static constexpr const char* fallback = nullptr;

    const Spectrum<T>& spectrum() const { return spectrum_; }
    std::int64_t scratch_bytes() const { return scratch_bytes_of(spectrum_); }

    template <class Backend>
    struct Runner : Capability<Backend, T> {
        Runner(const SpectralMethod& method, const Backend& backend, std::int64_t most_paths)
            : Capability<Backend, T>(backend, method.spectrum_, most_paths) {}
    };

  protected:
    explicit SpectralMethod(Spectrum<T> spectrum) : spectrum_(std::move(spectrum)) {}

  private:
    Spectrum<T> spectrum_;
};

template <class T>
class NoiseMethod : public SpectralMethod<T, NoiseCapability> {
  public:
    NoiseMethod(double hurst, TimeGrid grid)
        : SpectralMethod<T, NoiseCapability>(
              make_spectrum<T>({1}, fractional_weights(hurst, grid), 1, grid.steps(), 0)) {}

    Shape path_shape() const { return {this->spectrum().columns.points}; }

    template <class Backend>
    static constexpr bool check_capabilities() {
        static_assert(NoiseCapability<Backend, T>::present,
                      "this backend has no noise capability for this scalar type");
        return true;
    }
};

template <class T>
class SheetMethod : public SpectralMethod<T, SheetCapability> {
  public:
    SheetMethod(FractionalAxis down, FractionalAxis across)
        : SpectralMethod<T, SheetCapability>(
              make_spectrum<T>(fractional_weights(down.hurst, down.grid),
                               fractional_weights(across.hurst, across.grid), down.grid.steps(),
                               across.grid.steps(), 1)) {}

    Shape path_shape() const {
        return {this->spectrum().rows.points, this->spectrum().columns.points};
    }

    template <class Backend>
    static constexpr bool check_capabilities() {
        static_assert(SheetCapability<Backend, T>::present,
                      "this backend has no sheet capability for this scalar type");
        return true;
    }
};

// Draws a batch's noise into a buffer, and hands that to the Euler engine.
template <class Model>
class FractionalEulerMethod : public EulerMethod<Model> {
    using Base = EulerMethod<Model>;
    using T = typename Base::Scalar;
    static constexpr int noises = Base::Traits::noises;

  public:
    FractionalEulerMethod(Model model, double hurst, TimeGrid grid)
        : Base(std::move(model), grid), noise_(hurst, grid) {}

    std::int64_t scratch_bytes() const {
        return noise_.scratch_bytes() + noises * this->grid().steps() * std::int64_t{sizeof(T)};
    }

    template <class Backend>
    static constexpr bool check_capabilities() {
        return Base::template check_capabilities<Backend>() &&
               NoiseMethod<T>::template check_capabilities<Backend>();
    }

    template <class Backend>
    class Runner {
        using Device = typename Backend::Device;

      public:
        Runner(const FractionalEulerMethod& method, const Backend& backend, std::int64_t most_paths)
            : steps_(method.grid().steps()),
              increments_(Device::template allocate<T>(most_paths * noises * steps_)),
              noise_(backend, method.noise_.spectrum(), most_paths),
              euler_(method, backend, most_paths) {}

        void run(const Batch& batch, T* out) {
            noise_.run({batch.rng, batch.first * noises, batch.paths * noises}, increments_.data());
            euler_.run(StoredNoise<T, noises>{increments_.data(), steps_}, batch.paths, out);
        }

      private:
        std::int64_t steps_;
        typename Device::template Buffer<T> increments_;
        NoiseCapability<Backend, T> noise_;
        typename Base::template Runner<Backend> euler_;
    };

  private:
    NoiseMethod<T> noise_;
};

// With no drift and a diffusion of 1, the engine just sums the noise.
template <class T>
struct FbmMethod : FractionalEulerMethod<BrownianModel<T>> {
    FbmMethod(double hurst, TimeGrid grid)
        : FractionalEulerMethod<BrownianModel<T>>({}, hurst, grid) {}
};

}  // namespace detail
}  // namespace lab
