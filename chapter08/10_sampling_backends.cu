// Lab 10: sampling backends. One call that runs on the CPU or the GPU and gives the same bits; a
// process and a backend of our own; and the difference between a fallback and a failure.
//
//   make run LAB=10   or   nvcc -arch=sm_80 10_sampling_backends.cu -o 10_sampling_backends
//   make run LAB=10 ARGS="heston --paths 100 --out paths.npy"

#include <functional>

#include "../common/lab/harness.cuh"
#include "../common/lab/statistics.cuh"
#include "10_path_tool.cuh"

using lab::Cuda, lab::Vec;
using std::int64_t;

// A process of our own: a population that grows until it runs out of room.
struct Logistic {
    float start, rate, sigma;

    LAB_HOST_DEVICE float drift(float /*t*/, float x) const { return rate * x * (1 - x); }
    LAB_HOST_DEVICE float diffusion(float /*t*/, float x) const { return sigma * x; }
};

// The drift 0.3 - 1.7 x, in the two ways that a compiler may choose to round it.
struct Rounding {
    float start;
    bool fused;

    LAB_HOST_DEVICE float drift(float /*t*/, float x) const {
        return fused ? fmaf(-1.7f, x, 0.3f) : 0.3f - fmaf(1.7f, x, 0);
    }
    LAB_HOST_DEVICE float diffusion(float /*t*/, float /*x*/) const { return 0.5f; }
};

// Two that no kernel of the library can carry.
struct FiveWalkers {
    using State = Vec<float, 5>;
    State start;

    LAB_HOST_DEVICE State drift(float /*t*/, State /*x*/) const { return {}; }
    LAB_HOST_DEVICE State diffusion(float /*t*/, State /*x*/) const { return {1, 1, 1, 1, 1}; }
};

struct ChosenLater {
    float start;
    std::function<float(float, float)> drift, diffusion;
};

// ---- Kernels

// The plainest Euler kernel: a thread for each path.
template <class Job>
__global__ void plain_euler_kernel(float* out, Job job) {
    const int64_t path = lab::global_index();
    if (path >= job.paths) return;
    const auto noise = job.noise.of_path(path);
    auto x = job.model.start;
    for (int64_t k = 0; k <= job.steps; ++k) {
        for (int v = 0; v < Job::variables; ++v) out[job.series(path, v) + k] = job.observed(x)[v];
        if (k < job.steps) x = job.step(x, k, noise.template take<1>(k).values);
    }
}

// A backend of our own, for a GPU with no double. No process has heard of it.
struct FloatOnly : lab::Handle<FloatOnly, lab::CudaDevice> {
    using Handle::Handle;
};

template <>
struct lab::EulerCapability<FloatOnly, float> {
    static constexpr bool present = true;

    template <class Job>
    static void run(const FloatOnly& /*backend*/, const Job& job, float* out) {
        plain_euler_kernel<<<blocks_for(job.paths), block_size>>>(out, job);
        check_launch("plain_euler_kernel");
    }
};

// ---- Host references

struct Moments {
    double mean, variance;
};

// The closed forms, at time 1.
Moments ideal(const lab::BrownianModel<float>& m) { return {m.start + m.mu, std::pow(m.sigma, 2)}; }

Moments ideal(const lab::GbmModel<float>& m) {
    const double mean = m.start * std::exp(m.mu);
    return {mean, mean * mean * std::expm1(m.sigma * m.sigma)};
}

Moments ideal(const lab::OuModel<float>& m) {
    const double left = std::exp(-m.kappa), spread = m.sigma * m.sigma / m.kappa;
    return {m.theta + (m.start - m.theta) * left, spread * (1 - left * left) / 2};
}

Moments ideal(const lab::CirModel<float>& m) {
    const double left = std::exp(-m.kappa), spread = m.sigma * m.sigma / m.kappa;
    return {m.theta + (m.start - m.theta) * left,
            spread * (1 - left) * (m.start * left + m.theta * (1 - left) / 2)};
}

// ---- Worked examples

const lab::Generator rng(10);
constexpr int steps = 32;  // to time 1

// A process's paths, from a poisoned device buffer. They must have the bits that Cpu gives.
template <class Process>
std::vector<float> checked(const Process& process, int64_t paths) {
    return lab::run_kernel("paths", process.template on<lab::Cpu>().sample(rng, paths).values,
                           [&](float* out) { process.sample_into(rng, out, paths); });
}

template <class Process>
void show_path(const char* where, const Process& process) {
    std::printf("  %-10s %s\n", where, lab::join(process.sample(rng).values).c_str());
}

void one_call() {
    const lab::Gbm<float> gbm({100, 0.05f, 0.2f}, {4, 1});  // {start, mu, sigma}, {steps, horizon}
    std::printf("One path of GBM\n");
    show_path("Cpu", gbm);
    show_path("Cuda", gbm.on<Cuda>());
    show_path("FloatOnly", gbm.on<FloatOnly>());
    checked(gbm.on<FloatOnly>(), 300);

    for (const int64_t budget : {1 << 20, 400, 20}) {
        const auto process = gbm.with_backend(Cuda(0, budget));  // ordinal, bytes
        std::printf("  a budget of %ld bytes: batches of %ld, and the same %zu values\n", budget,
                    process.sampler(40).batch(), checked(process, 40).size());
    }
    std::printf("Cuda has %zu precisions, and FloatOnly has only %s\n",
                Cuda().probe().value().precisions.size(),
                FloatOnly().probe().value().precisions.at(0).c_str());
#ifdef TRY_DOUBLE
    lab::Gbm<double>({100, 0.05, 0.2}, {steps}).on<FloatOnly>().sample(rng);  // PLANTED BUG
#endif
}

constexpr int paths = 1000;

// Where one variable of each path ends.
std::vector<float> ends(const std::vector<float>& values, int variable = 0) {
    std::vector<float> last(paths);
    const std::size_t path_size = values.size() / paths;
    for (int p = 0; p < paths; ++p)
        last[p] = values[p * path_size + (variable + 1) * (steps + std::size_t{1}) - 1];
    return last;
}

void show_moments(const char* name, const std::vector<float>& x, Moments ideal) {
    std::printf("  %-19s %6.3f (%6.3f)  %6.4f (%6.4f)\n", name, lab::mean(x), ideal.mean,
                lab::variance(x), ideal.variance);
    const double standard_error = std::sqrt(ideal.variance / paths);
    lab::compare<double>(name, {lab::mean(x)}, {ideal.mean}, {4 * standard_error});
}

template <class Model>
void show_model(const char* name, const Model& model) {
    show_moments(name, ends(checked(lab::Euler<Model, Cuda>(model, {steps}), paths)), ideal(model));
}

void one_engine() {
    std::printf("\n%d paths, at time 1     mean (ideal)  variance (ideal)\n", paths);
    const lab::CirModel<float> cir(0.09f, 1.5f, 0.04f, 0.3f);  // start, kappa, theta, sigma
    show_model("Brownian motion", lab::BrownianModel<float>(0, 0.5f, 1));
    show_model("GBM", lab::GbmModel<float>(1, 0.05f, 0.2f));
    show_model("Ornstein-Uhlenbeck", lab::OuModel<float>(2, 1, 1, 0.5f));
    show_model("CIR", cir);

    const auto heston = checked(lab::Heston<float, Cuda>({1, 0.05f, cir, -0.7f}, {steps}), paths);
    show_moments("Heston's variance", ends(heston, 1), ideal(cir));
    std::printf("  %-19s %6.3f (%6.3f)\n", "Heston's price", lab::mean(ends(heston)),
                std::exp(0.05));

    const lab::Euler<Logistic> logistic({0.1f, 3, 0.2f}, {steps});
    std::printf("  %-19s %6.3f\n", "Logistic",
                lab::mean(ends(checked(logistic.on<Cuda>(), paths))));
}

void two_roundings() {
    const auto fused = checked(lab::Euler<Rounding, Cuda>({1, true}, {steps}), 100);
    const auto apart = checked(lab::Euler<Rounding, Cuda>({1, false}, {steps}), 100);
    int different = 0;
    for (std::size_t i = 0; i < fused.size(); ++i) different += fused[i] != apart[i];
    std::printf("\nA drift of 0.3 - 1.7 x, fused or not: %d of %zu values differ\n", different,
                fused.size());
}

template <class Process>
void show_fallback(const char* name, const Process& process) {
    checked(process, 10);
    std::printf("  %-12s %s: %s\n", name, process.device_ready() ? "device" : "host",
                process.device_fallback().value_or("it is ready").c_str());
}

void fallbacks() {
    std::printf("\nAsked for Cuda, each runs on the\n");
    const Logistic logistic{0.1f, 3, 0.2f};
    const ChosenLater same{logistic.start, [=](float t, float x) { return logistic.drift(t, x); },
                           [=](float t, float x) { return logistic.diffusion(t, x); }};
    const lab::Euler<Logistic, Cuda> on_device(logistic, {steps});
    const lab::Euler<ChosenLater, Cuda> on_host(same, {steps});
    show_fallback("Logistic", on_device);
    show_fallback("ChosenLater", on_host);
    show_fallback("FiveWalkers", lab::Euler<FiveWalkers, Cuda>({}, {steps}));
    lab::compare("the fallback", checked(on_host, 10), checked(on_device, 10));
}

void failures() {
    const lab::Gbm<float> gbm({100, 0.05f, 0.2f}, {255});
    const auto show = [](const auto& result) {
        std::printf("  %s: %s\n", result.error().kind_name(), result.error().what());
    };
    std::printf("\nFailures, as values\n");
    show(Cuda(9999).probe());
    show(gbm.with_backend(Cuda(0, int64_t{1} << 50)).try_sample(rng, int64_t{1} << 40));
    show(gbm.with_backend(Cuda(0, 1000)).try_sample(rng));
    try {
        gbm.with_backend(Cuda(9999)).sample(rng);
    } catch (const lab::DeviceError& error) {
        std::printf("And as an exception\n  %s: %s\n", error.kind_name(), error.what());
    }
    std::printf("The device still works: %zu values\n", checked(gbm.on<Cuda>(), 2).size());
}

void write_paths(int argc, char** argv) {
    PathTool tool(
        argc, argv,
        std::string("usage: brownian|gbm|ou|cir|heston") + path_options + " [--sigma 0.3]");
    if (tool.wants_help) return;
    const std::string name = tool.words[0];
    const float sigma = tool.take("--sigma", 0.3f);
    const lab::TimeGrid times = tool.grid();
    if (name == "brownian") return tool.write(lab::BrownianMotion<float>({0, 0, sigma}, times));
    if (name == "gbm") return tool.write(lab::Gbm<float>({1, 0.05f, sigma}, times));
    if (name == "ou") return tool.write(lab::OrnsteinUhlenbeck<float>({2, 1, 1, sigma}, times));
    if (name != "cir" && name != "heston") tool.refuse("there is no process '" + name + "'");
    const lab::CirModel<float> cir(0.09f, 1.5f, 0.04f, sigma);
    if (name == "cir") return tool.write(lab::Cir<float>(cir, times));
    tool.write(lab::Heston<float>({1, 0.05f, cir, -0.7f}, times));
}

int main(int argc, char** argv) {
    return lab::run_lab(lab::WithoutGpu::skip, [&] {
        if (argc > 1) return write_paths(argc, argv);
        one_call();
        one_engine();
        two_roundings();
        fallbacks();
        failures();
    });
}
