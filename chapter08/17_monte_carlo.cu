// Lab 17: Monte Carlo pricing. From random paths to a price with an error bar; how to make that
// bar shorter; the bias that it does not show; and jumps, which make a warp diverge. What one
// thread computes is in 17_monte_carlo/trials.cuh, heston.cuh and jumps.cuh.
//
//   make run LAB=17     or     nvcc -arch=sm_80 17_monte_carlo.cu -o 17_monte_carlo
//   make run LAB=17 ARGS="PATHS STEPS" checks four kernels at that size. Add --time on a GPU, or
//   --launch-only for counts.
#include "../common/lab/catalogue/volatility.cuh"
#include "../common/lab/ladder.cuh"
#include "../common/lab/pricing.cuh"
#include "17_monte_carlo/exact.cuh"
#include "17_monte_carlo/heston.cuh"
#include "17_monte_carlo/jumps.cuh"
#include "17_monte_carlo/show.cuh"

using lab::block_size, lab::blocks_for, lab::Mode;
using std::int64_t;
using namespace monte_carlo;

// ---- Kernels

// Writes two sums for this block: of its threads' values, and of their squares. The order of the
// additions is fixed, so every run gives the same bits. All the block's threads must call it.
__device__ void write_block_sums(double* sums, double value) {
    __shared__ double values[block_size], squares[block_size];
    const int t = threadIdx.x;
    values[t] = value;
    squares[t] = value * value;
    for (int half = block_size / 2; half > 0; half /= 2) {
        __syncthreads();  // this round reads what other threads wrote in the last
        if (t < half) {
            values[t] += values[t + half];
            squares[t] += squares[t + half];
        }
    }
    if (t == 0) {
        sums[2 * int64_t{blockIdx.x}] = values[0];
        sums[2 * int64_t{blockIdx.x} + 1] = squares[0];
    }
}

// `prices` has a row for each step and a column for each path, so the stores are coalesced.
__global__ void store_paths_kernel(float* prices, Generator rng, int64_t paths, int steps) {
    const int64_t p = lab::global_index();
    if (p >= paths) return;
    GbmPath path(rng.substream(p), steps);
    for (int k = 0; k < steps; ++k) {
        path.step();
        prices[k * paths + p] = path.price().value;
    }
}

__global__ void read_paths_kernel(double* sums, const float* prices, int64_t paths, int steps) {
    const int64_t p = lab::global_index();
    Real value = 0;
    if (p < paths) {
        Real sum = 0;
        for (int k = 0; k < steps; ++k) sum += prices[k * paths + p];
        value = payoff(sum / steps);
    }
    write_block_sums(sums, value.value);
}

template <class Trial>
__global__ void fused_kernel(double* sums, Trial trial, Generator rng, int64_t trials) {
    const int64_t p = lab::global_index();
    const Real result = p < trials ? trial(rng.substream(p)) : Real(0);
    write_block_sums(sums, result.value);
}

// ---- Host references

const Generator rng(17);

// Runs the same trials on the host, and compares each block's sums. Of a large job, it takes a
// sample of the blocks.
template <class Trial>
void check_on_host(const char* name, const std::vector<double>& sums, const Trial& trial,
                   int64_t trials) {
    constexpr int most_blocks = 32;
    const int64_t blocks = blocks_for(trials), stride = blocks_for(blocks, most_blocks);
    std::vector<double> expected = sums;
    for (int64_t block = blocks - 1; block >= 0; block -= stride) {
        double sum = 0, squares = 0;
        for (int64_t p = block * block_size; p < std::min(trials, (block + 1) * block_size); ++p) {
            const double value = trial(rng.substream(p)).value;
            sum += value;
            squares += value * value;
        }
        expected[2 * block] = sum;
        expected[2 * block + 1] = squares;
    }
    lab::compare(name, sums, expected, {0, 1e-12});  // the host adds in another order
}

// ---- From the blocks' sums to a price

Estimate estimate_from(const std::vector<double>& sums, int64_t trials) {
    double sum = 0, squares = 0;
    for (std::size_t i = 0; i < sums.size(); i += 2) {
        sum += sums[i];
        squares += sums[i + 1];
    }
    const double mean = sum / trials;
    const double variance = (squares - sum * mean) / (trials - 1);
    return {mean, std::sqrt(variance / trials), trials};
}

// `launch(sums)` must compute these trials, in whatever way.
template <class Trial, class Launch>
Estimate run_trials(const char* name, const Trial& trial, int64_t trials, Mode mode,
                    const Launch& launch) {
    lab::Tensor<double> sums({blocks_for(trials), 2});
    lab::poison(sums);
    launch(sums.data());
    lab::check_launch(name);
    const std::vector<double> written = sums.to_host();
    if (mode != Mode::launch_only) check_on_host(name, written, trial, trials);
    if (mode == Mode::check_and_time) lab::print_time(name, [&] { launch(sums.data()); });
    return estimate_from(written, trials);
}

Estimate stored(const char* name, Asian asian, int64_t paths, Mode mode = Mode::check) {
    lab::Tensor<float> prices({asian.steps, paths});
    lab::poison(prices);
    return run_trials(name, asian, paths, mode, [&](double* sums) {
        const unsigned blocks = blocks_for(paths);
        store_paths_kernel<<<blocks, block_size>>>(prices.data(), rng, paths, asian.steps);
        read_paths_kernel<<<blocks, block_size>>>(sums, prices.data(), paths, asian.steps);
    });
}

template <class Trial>
Estimate fused(const char* name, Trial trial, int64_t trials, Mode mode = Mode::check) {
    return run_trials(name, trial, trials, mode, [&](double* sums) {
        fused_kernel<<<blocks_for(trials), block_size>>>(sums, trial, rng, trials);
    });
}

// ---- Worked examples

constexpr int paths = 4000, months = 12;

void error_bars() {
    const double exact = exact_european();
    std::printf("A European option: the exact price is %.4f\n", exact);
    for (const int count : {250, 1000, 4000, 16'000}) {
        const Estimate estimate = fused("European", European{1}, count);
        show_beside(exact, std::to_string(count) + " paths", estimate);
        expect_near(exact, "European", estimate);
    }
}

void stored_and_fused(int64_t count, int steps, Mode mode) {
    const Estimate slow = stored("stored", Asian{steps}, count, mode);
    const Estimate fast = fused("fused", Asian{steps}, count, mode);
    if (mode == Mode::launch_only) return;
    expect_same("fused against stored", fast, slow);
    std::printf("\nAn Asian option, from %ld paths of %d steps\n", count, steps);
    show("stored", slow);
    show("fused", fast);
}

void shorter_bars() {
    const double exact_control = exact_geometric_asian(months);
    std::printf("\nThe same option, with other trials\n");
    show(std::to_string(paths / 2) + " antithetic pairs",
         fused("antithetic", AntitheticAsian{{months}}, paths / 2));
    show(std::to_string(paths) + " paths with a control",
         fused("control", ControlledAsian{months, exact_control}, paths));
    std::printf("  The control's exact price is %.4f\n", exact_control);
}

void bias() {
    const double exact = exact_heston();
    std::printf("\nHeston's model: the exact price is %.4f\n", exact);
    for (const int steps : {2, 4, 8, 16}) {
        show_beside(exact, "Euler, " + std::to_string(steps) + " steps",
                    fused("Euler", HestonByEuler{steps}, paths));
    }
    for (const int steps : {2, 4, 8, 16}) {
        const Estimate estimate = fused("QE", HestonByQe{steps}, paths);
        show_beside(exact, "QE, " + std::to_string(steps) + " steps", estimate);
        if (steps >= 8) expect_near(exact, "QE", estimate);
    }
}

void jumps(int64_t count, int steps, Mode mode) {
    const Estimate slow = fused("jumps in the steps", JumpsInSteps{steps}, count, mode);
    const Estimate fast = fused("jumps together", JumpsTogether{steps}, count, mode);
    if (mode == Mode::launch_only) return;
    expect_same("jumps together against jumps in the steps", fast, slow);
    const double exact = exact_merton();
    std::printf("\nMerton's model: the exact price is %.4f\n", exact);
    show_beside(exact, "jumps in the steps", slow);
    show_beside(exact, "jumps together", fast);
    if (count >= paths) expect_near(exact, "Merton", fast);  // fewer give no reliable error bar
}

template <class Process, class Payoff>
void on_both_backends(const char* name, const Process& process, const Payoff& option, int count) {
    const Estimate on_cpu = lab::estimate(process, option, rng, count);
    const Estimate on_gpu = lab::estimate(process.template on<lab::Cuda>(), option, rng, count);
    expect_same(name, on_gpu, on_cpu);
    show(name + std::string(", Cpu"), on_cpu);
    show(name + std::string(", Cuda"), on_gpu);
}

void with_the_library() {
    const float discount = std::exp(-rate);
    const lab::Gbm<float> gbm({start, rate, sigma}, {months});
    const lab::Asian<float> asian(lab::Right::call, strike, discount);
    const lab::HestonQe<float> heston({start, rate, theta, kappa, theta, xi, rho}, {8});
    const lab::European<float> european(lab::Right::call, strike, discount);
    std::printf("\nWith the library\n");
    on_both_backends("Asian, in pairs", gbm, lab::Antithetic(asian), 500);
    on_both_backends("Heston by QE", heston, european, 1000);
}

void examples() {
    error_bars();
    stored_and_fused(paths, months, Mode::check);
    shorter_bars();
    bias();
    jumps(paths, months, Mode::check);
    with_the_library();
}

void one_size(const lab::Shape& sizes, Mode mode) {
    if (sizes[0] < 2) throw std::invalid_argument("PATHS must be at least 2, for a standard error");
    if (sizes[1] < 1 || sizes[1] > 100'000) {
        throw std::invalid_argument("STEPS must be from 1 to 100000");
    }
    stored_and_fused(sizes[0], sizes[1], mode);
    jumps(sizes[0], sizes[1], mode);
}

int main(int argc, char** argv) {
    return lab::run_ladder(argc, argv, {"PATHS", "STEPS"}, examples, one_size);
}
