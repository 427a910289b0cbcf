// The Euler capability of Cpu.
#pragma once

#include <memory>

#include "../backends/cpu.cuh"
#include "job.cuh"

namespace lab {
namespace detail {

// Steps `lanes` paths side by side. With everything inlined, both inner loops are vectorised: the
// noise along a path, and the steps, each of which needs the last, across the paths.
template <int lanes, class Job, class T>
__attribute__((flatten)) void step_paths(const Job& job, std::int64_t first, T* __restrict__ out) {
    constexpr int group = 4, span = 128;  // in steps. A span's noise stays in the nearest cache.
    constexpr int noises = Job::noises;
    const std::unique_ptr<T[][span * noises]> dw(new T[lanes][span * noises]);
    typename Job::State x[lanes];
    const auto store = [&](int lane, std::int64_t point) {
        const auto values = job.observed(x[lane]);
        for (int v = 0; v < Job::variables; ++v)
            out[job.series(first + lane, v) + point] = values[v];
    };

    for (int lane = 0; lane < lanes; ++lane) {
        x[lane] = job.model.start;
        store(lane, 0);
    }
    for (std::int64_t done = 0; done < job.steps; done += span) {
        const int steps = std::min<std::int64_t>(span, job.steps - done);
        for (int lane = 0; lane < lanes; ++lane) {
            const auto noise = job.noise.of_path(first + lane);
            for (int g = 0; g < (steps + group - 1) / group; ++g) {
                const auto taken = noise.template take<group>(done / group + g);
                for (int i = 0; i < taken.size; ++i) dw[lane][g * taken.size + i] = taken[i];
            }
        }
        for (int k = 0; k < steps; ++k) {
            for (int lane = 0; lane < lanes; ++lane) {
                x[lane] = job.step(x[lane], done + k, &dw[lane][k * noises]);
            }
            for (int lane = 0; lane < lanes; ++lane) store(lane, done + k + 1);
        }
    }
}

}  // namespace detail

template <class T>
struct EulerCapability<Cpu, T> : ForFloatAndDouble<T> {
    template <class Job>
    static void run(const Cpu& cpu, const Job& job, T* out) {
        constexpr int lanes = 8;
        const std::int64_t threads = detail::threads_for(cpu, job.paths, job.steps * job.noises);
        detail::in_shares(job.paths, threads,
                          [&](std::int64_t, std::int64_t path, std::int64_t end) {
                              for (; path + lanes <= end; path += lanes)
                                  detail::step_paths<lanes>(job, path, out);
                              for (; path < end; ++path) detail::step_paths<1>(job, path, out);
                          });
    }
};

}  // namespace lab
