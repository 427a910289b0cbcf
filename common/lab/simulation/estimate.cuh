// The fused form: the thread that walks a path also reduces it to its payoff, so no path is stored.
#pragma once

#include "euler_walks.cuh"
#include "events.cuh"
#include "moments.cuh"
#include "payoffs.cuh"

namespace lab {

// The standard error measures chance alone. The bias of the model's scheme is not in it.
struct Estimate {
    double mean, standard_error;
    std::int64_t paths;
};

namespace detail {

template <class Method>
struct WalksOf {
    static_assert(sizeof(Method) == 0,
                  "estimate takes a Simulation or an Euler process, and no other");
};
template <class Model, class T>
struct WalksOf<SimulationMethod<Model, T>> {
    using Type = SimulationMethod<Model, T>;
};
template <class Model>
struct WalksOf<EulerMethod<Model>> {
    using Type = EulerWalks<Model>;
};

LAB_HOST_DEVICE inline double as_double(double x) { return x; }
template <class T>
LAB_HOST_DEVICE double as_double(Repeatable<T> x) {
    return x.value;
}

template <class Payoff>
constexpr bool is_antithetic = false;
template <class Payoff>
inline constexpr bool is_antithetic<Antithetic<Payoff>> = true;

template <class Job, class Payoff, int group>
struct PayoffTask {
    static_assert(std::is_trivially_copyable_v<Payoff>, "a payoff must be plain data");
    using Real = typename Job::Real;

    template <template <class> class Stream, class Memory>
    LAB_HOST_DEVICE void run(std::int64_t path, Memory memory) const {
        if constexpr (is_antithetic<Payoff>) {
            double sum = 0;
            for (int sign = 1; sign >= -1; sign -= 2) {
                sum += value_of<Stream>(payoff.payoff, path, memory, sign);
            }
            out[path] = sum / 2;
        } else {
            out[path] = value_of<Stream>(payoff, path, memory, 1);
        }
    }

    template <template <class> class Stream, class Watcher, class Memory>
    LAB_HOST_DEVICE double value_of(Watcher watcher, std::int64_t path, Memory memory,
                                    Real sign) const {
        job.template walk<Stream, group>(path, memory, sign.value, watcher);
        return as_double(watcher.value());
    }

    Job job;
    Payoff payoff;
    double* out;
};

}  // namespace detail

// Keeps its buffers between calls, which may have any payoffs. It serves one thread at a time.
template <class Method, class Backend>
class Estimator {
    using Walks = typename detail::WalksOf<Method>::Type;
    using Worker = std::conditional_t<detail::falls_back<Method, Backend>, Cpu, Backend>;
    using Device = typename Worker::Device;
    static constexpr std::int64_t piece = detail::piece_size, chunk = detail::chunk_size;
    static constexpr int group = Device::is_host ? 1 : 4;  // of steps: see PathJob::walk

  public:
    // A call may ask for more than `most_paths`, and then takes more batches.
    Estimator(const Process<Method, Backend>& process, std::int64_t most_paths)
        : ordinal_(process.backend().ordinal),
          steps_(process.grid().steps()),
          kept_(Backend::Device::run(ordinal_, [&] {
              return Kept(Walks(process), worker_of(process.backend()), most_paths);
          })) {}

    template <class Payoff>
    Estimate estimate(const Payoff& payoff, Generator rng, std::int64_t paths) {
        detail::require(paths >= 2, "estimate: a standard error needs at least 2 paths");
        detail::Moments all{0, 0, 0};
        Backend::Device::run(ordinal_, [&] {
            const auto room = static_cast<std::int64_t>(kept_.payoffs.size());
            for (std::int64_t first = 0; first < paths; first += room) {
                const std::int64_t count = std::min(room, paths - first);
                find_payoffs(payoff, {rng, first, count});
                add_payoffs(count, all);
            }
        });
        return {all.mean.value, sqrt(all.squares / (all.count - 1) / all.count).value, paths};
    }

  private:
    // There is room for whole chunks of payoffs, even if a batch is smaller than one.
    struct Kept {
        Kept(const Walks& walks, const Worker& worker, std::int64_t most_paths)
            : batch(batch_size(most_paths, worker.budget, walks.working_bytes())),
              runner(walks, worker, batch),
              payoffs(Device::template allocate<double>(chunks_for(batch) * chunk)),
              pieces(Device::template allocate<detail::Moments>(pieces_for(payoffs.size()))),
              chunks(Device::template allocate<detail::Moments>(chunks_for(batch))),
              chunks_on_host(chunks_for(batch)) {}

        std::int64_t batch;
        typename Walks::template Runner<Worker> runner;
        typename Device::template Buffer<double> payoffs;
        typename Device::template Buffer<detail::Moments> pieces, chunks;
        std::vector<detail::Moments> chunks_on_host;
    };

    static Worker worker_of(const Backend& backend) {
        if constexpr (detail::falls_back<Method, Backend>) {
            return Cpu(0, backend.budget);
        } else {
            return backend;
        }
    }

    static std::int64_t pieces_for(std::int64_t paths) { return (paths + piece - 1) / piece; }
    static std::int64_t chunks_for(std::int64_t paths) { return (paths + chunk - 1) / chunk; }

    static std::int64_t batch_size(std::int64_t most_paths, std::int64_t budget,
                                   std::int64_t working_bytes) {
        detail::require(most_paths >= 0, "estimate: the number of paths is negative");
        const std::int64_t bytes = working_bytes + std::int64_t{sizeof(double)};
        if (budget < bytes) {
            throw DeviceError(DeviceError::launch, "the batch budget is " + std::to_string(budget) +
                                                       " bytes, but one path needs " +
                                                       std::to_string(bytes));
        }
        constexpr std::int64_t enough = 1 << 22;  // to keep any device busy
        const std::int64_t fit = std::min(budget / bytes, enough);
        return std::clamp<std::int64_t>(most_paths, 1, fit < chunk ? fit : fit / chunk * chunk);
    }

    template <class Payoff>
    void find_payoffs(const Payoff& payoff, const Batch& all) {
        for (std::int64_t done = 0; done < all.paths; done += kept_.batch) {
            const Batch batch{all.rng, all.first + done, std::min(kept_.batch, all.paths - done)};
            const detail::PayoffTask<decltype(kept_.runner.job(batch)), Payoff, group> task{
                kept_.runner.job(batch), payoff, kept_.payoffs.data() + done};
            kept_.runner.capability.run(task, batch.paths, steps_);
        }
    }

    void add_payoffs(std::int64_t count, detail::Moments& all) {
        const std::int64_t pieces = pieces_for(count), chunks = chunks_for(count);
        const detail::PieceTask add_up{kept_.payoffs.data(), count, kept_.pieces.data()};
        const detail::ChunkTask join{kept_.pieces.data(), pieces, kept_.chunks.data()};
        kept_.runner.capability.run(add_up, pieces, piece);
        kept_.runner.capability.run(join, chunks, detail::pieces_in_chunk);
        detail::copy_with<Device>(kept_.chunks_on_host.data(), kept_.chunks.data(), chunks);
        for (std::int64_t i = 0; i < chunks; ++i) all.add(kept_.chunks_on_host[i]);
    }

    int ordinal_;
    std::int64_t steps_;
    Kept kept_;
};

// The mean payoff of the paths that process.sample(rng, paths) would give.
template <class Method, class Backend, class Payoff>
Estimate estimate(const Process<Method, Backend>& process, const Payoff& payoff, Generator rng,
                  std::int64_t paths) {
    return Estimator(process, paths).estimate(payoff, rng, paths);
}

}  // namespace lab
