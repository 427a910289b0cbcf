// Answers calls in the format of draw_calls.h, for processes:
// `TYPE NAME GENERATOR STEPS PATHS BACKEND BUDGET HORIZON PARAMETER...`. It is plain C++ too.
#include "draw_calls.h"
#include "lab/fractional.cuh"

// Four variables, a noise for each, and a drift that depends on time.
template <class T>
struct Ring {
    using State = lab::Vec<T, 4>;
    State start;

    LAB_HOST_DEVICE State drift(T t, State x) const { return {x[1], x[2], x[3], t - x[0]}; }
    LAB_HOST_DEVICE State diffusion(T /*t*/, State x) const { return {1, 2, x[0], 0.5}; }
};

// More noises than variables, and a number of them that fills no block of Philox.
template <class T>
struct ThreeNoises {
    T start;

    LAB_HOST_DEVICE T drift(T /*t*/, T x) const { return -x; }
    LAB_HOST_DEVICE lab::Vec<lab::Vec<T, 3>, 1> diffusion(T /*t*/, T x) const {
        return {{{1, x, 3}}};
    }
};

template <class Process>
std::string sampled(const Call& call, const Process& process) {
    const std::string& backend = call.words.at(0);
    const auto budget = call.at<int64_t>(1);
#ifdef __CUDACC__
    const auto on_device = process.with_backend(lab::Cuda(0, budget));
    if (backend == "cuda") return bytes_of(on_device.sample(call.rng, call.count).values);
    // Into a buffer that is not at a multiple of 16 bytes.
    const int64_t size = call.count * lab::element_count(process.path_shape());
    lab::Tensor<typename Process::Scalar> out({size + 1});
    lab::zeros_into(out.data(), 1);
    on_device.sample_into(call.rng, out.data() + 1, call.count);
    return bytes_of(out.to_host()).substr(sizeof *out.data());
#else
    lab::Cpu cpu(0, budget);
    cpu.threads = std::stoi(backend);
    return bytes_of(process.with_backend(cpu).sample(call.rng, call.count).values);
#endif
}

template <class T>
std::string answer(const Call& call) {
    const auto p = [&](int k) { return call.at<T>(3 + k); };
    const lab::TimeGrid grid(static_cast<int64_t>(call.first), call.at<double>(2));
    const std::string& name = call.name;
    if (name == "brownian") return sampled(call, lab::BrownianMotion<T>({p(0), p(1), p(2)}, grid));
    if (name == "gbm") return sampled(call, lab::Gbm<T>({p(0), p(1), p(2)}, grid));
    if (name == "ou")
        return sampled(call, lab::OrnsteinUhlenbeck<T>({p(0), p(1), p(2), p(3)}, grid));
    if (name == "cir") return sampled(call, lab::Cir<T>({p(0), p(1), p(2), p(3)}, grid));
    if (name == "heston") {
        return sampled(call, lab::Heston<T>({p(0), p(1), {p(2), p(3), p(4), p(5)}, p(6)}, grid));
    }
    if (name == "ring") return sampled(call, lab::Euler<Ring<T>>({{1, 2, 3, 4}}, grid));
    if (name == "three") return sampled(call, lab::Euler<ThreeNoises<T>>({1}, grid));

    const auto hurst = call.at<double>(3);
    if (name == "fgn") return sampled(call, lab::Fgn<T>(hurst, grid));
    if (name == "fbm") return sampled(call, lab::Fbm<T>(hurst, grid));
    if (name == "fou")
        return sampled(call, lab::FractionalOu<T>({p(1), p(2), p(3), p(4)}, hurst, grid));
    if (name == "fthree")
        return sampled(call, lab::FractionalEuler<ThreeNoises<T>>({1}, hurst, grid));
    if (name == "sheet") {
        const lab::FractionalAxis across{call.at<double>(4),
                                         {call.at<int64_t>(5), call.at<double>(6)}};
        return sampled(call, lab::FractionalSheet<T>({hurst, grid}, across));
    }
    return bytes_of(std::vector{lab::fgn_autocovariance(p(0), grid.steps())});
}

int main(int /*argc*/, char** argv) {
    return answer_calls(argv[1], [](const Call& call, auto zero) {
        return answer<std::conditional_t<sizeof zero == 4, float, double>>(call);
    });
}
