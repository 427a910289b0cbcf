// The Euler-Maruyama method, for any model and any backend.
#pragma once

#include "../backends/process.cuh"
#include "job.cuh"
#include "time_grid.cuh"

namespace lab {
namespace detail {

template <class Model>
class EulerMethod {
  protected:
    using Traits = ModelTraits<Model>;

  public:
    using Scalar = typename Traits::Scalar;
    static constexpr const char* fallback = Traits::fallback;

    EulerMethod(Model model, TimeGrid grid) : model_(std::move(model)), grid_(grid) {
        for (const Scalar x : as_vec(model_.start).values) {
            require(std::isfinite(x), "process: start must be finite");
        }
        require(std::isnormal(static_cast<Scalar>(grid.dt())),
                "process: horizon / steps is too small or too large for the scalar type");
    }

    const Model& model() const { return model_; }
    const TimeGrid& grid() const { return grid_; }

    Shape path_shape() const {
        if (std::is_same_v<typename Traits::State, Scalar>) return {grid_.steps() + 1};
        return {Traits::variables, grid_.steps() + 1};
    }
    std::int64_t scratch_bytes() const { return 0; }

    template <class Backend>
    static constexpr bool check_capabilities() {
        static_assert(EulerCapability<Backend, Scalar>::present,
                      "this backend has no Euler capability for this scalar type");
        return true;
    }

    template <class Backend>
    class Runner {
      public:
        Runner(const EulerMethod& method, const Backend& backend, std::int64_t /*most_paths*/)
            : model_(method.model_), grid_(method.grid_), backend_(backend) {}

        void run(const Batch& batch, Scalar* out) const {
            const auto root_dt = static_cast<Scalar>(std::sqrt(grid_.dt()));
            run(BrownianNoise<Scalar, Traits::noises>{batch.rng, batch.first, root_dt}, batch.paths,
                out);
        }

        template <class Noise>
        void run(const Noise& noise, std::int64_t paths, Scalar* out) const {
            const EulerJob<Model, Noise> job{model_, noise, static_cast<Scalar>(grid_.dt()),
                                             grid_.steps(), paths};
            EulerCapability<Backend, Scalar>::run(backend_, job, out);
        }

      private:
        Model model_;
        TimeGrid grid_;
        Backend backend_;
    };

  private:
    Model model_;
    TimeGrid grid_;
};

}  // namespace detail

// A model, driven by Brownian motion: Euler<Model>(model, {steps, horizon}).
template <class Model, class Backend = Cpu>
using Euler = Process<detail::EulerMethod<Model>, Backend>;

}  // namespace lab
