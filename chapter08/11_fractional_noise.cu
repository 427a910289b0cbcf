// Lab 11: fractional noise. Random steps that remember each other, drawn by one Fourier transform;
// a motion, a process and a surface built from them; and two ways to get the covariance wrong.
//
//   make run LAB=11   or   nvcc -arch=sm_80 11_fractional_noise.cu -o 11_fractional_noise -lcufft
//   make run LAB=11 ARGS="fbm --hurst 0.3 --steps 1000 --paths 5 --out paths.csv"
#include "../common/lab/fractional.cuh"
#include "../common/lab/harness.cuh"
#include "10_path_tool.cuh"

using std::int64_t;

// ---- Kernels

// The textbook's formula. PLANTED BUG: its three terms are huge, and nearly cancel.
__global__ void textbook_kernel(float* out, float hurst, float k) {
    *out = (powf(k + 1, 2 * hurst) - 2 * powf(k, 2 * hurst) + powf(k - 1, 2 * hurst)) / 2;
}

template <class T>
__global__ void careful_kernel(T* out, T hurst, int64_t k) {
    *out = lab::fgn_autocovariance(hurst, k);
}

// A circulant's eigenvalues, straight from their definition: a thread for each frequency.
__global__ void eigenvalue_kernel(double* out, const double* row, int length) {
    const int frequency = threadIdx.x;
    double sum = 0;
    for (int k = 0; k < length; ++k) sum += row[k] * cospi(2.0 * k * frequency / length);
    out[frequency] = sum;
}

// ---- Host references

// Each power is rounded to T, as the best possible pow would give it.
template <class T>
double textbook(double hurst, double k) {
    const auto power = [=](double x) {
        return static_cast<T>(std::pow(std::fabs(x), 2.0L * hurst));
    };
    return static_cast<double>((power(k + 1) - 2 * power(k) + power(k - 1)) / 2);
}

// The bits of a long double outlast the cancelling, at the lags that we use.
double autocovariance(double hurst, double k) { return textbook<long double>(hurst, k); }

double fbm_covariance(double hurst, double s, double t) {
    return (std::pow(s, 2 * hurst) + std::pow(t, 2 * hurst) - std::pow(t - s, 2 * hurst)) / 2;
}

// ---- Worked examples

template <class T>
T careful(int64_t k, double relative_error) {
    return lab::run_kernel<T>("careful_kernel", {static_cast<T>(autocovariance(0.7, k))},
                              [=](T* out) { careful_kernel<T><<<1, 1>>>(out, 0.7, k); },
                              {0, relative_error})[0];
}

void cancellation() {
    constexpr int far = 65'536;
    std::printf("Autocovariance at H = 0.7\n");
    for (const int k : {1, 2, 10, far})
        std::printf("  lag %5d: %.8g\n", k, careful<double>(k, 1e-8));

    const auto truth = static_cast<float>(autocovariance(0.7, far));
    const float in_float = lab::run_kernel<float>(
        "textbook_kernel", {truth}, [](float* out) { textbook_kernel<<<1, 1>>>(out, 0.7f, far); },
        {4})[0];
    std::printf("The last by the textbook's formula: %.8g in double, and in float %s\n",
                textbook<double>(0.7, far),
                std::fabs(in_float - truth) >= truth ? "no digit is right" : "nearly right");
    std::printf("By the careful one, in float: %.4g\n", careful<float>(far, 1e-5));
}

void show_least_eigenvalue(const char* name, const std::vector<double>& row) {
    const int length = static_cast<int>(row.size());
    const auto launch = [&](double* out) {
        eigenvalue_kernel<<<1, length>>>(out, lab::Tensor<double>::from_host(row).data(), length);
    };
    const auto values =
        lab::run_kernel("eigenvalue_kernel", lab::circulant_eigenvalues(row), launch, {1e-12});
    std::printf("  %-22s least eigenvalue %+.5f\n", name,
                *std::min_element(values.begin(), values.end()));
}

void embedding() {
    std::vector<double> row =
        lab::circulant_row(8, [](int64_t k) { return lab::fgn_autocovariance(0.95, k); });
    std::printf("\nH = 0.95 and n = 8, in a circulant of length %zu\n ", row.size());
    for (const double entry : row) std::printf(" %.2f", entry);
    std::printf("\n");
    show_least_eigenvalue("as it is:", row);
    row[8] = 0;  // PLANTED BUG: no two of the 8 values are 8 apart, yet this entry matters
    show_least_eigenvalue("with 0 in the middle:", row);
    try {
        lab::circulant_weights(row);
    } catch (const std::domain_error& error) {
        std::printf("  refused: %s\n", error.what());
    }
}

const lab::Generator rng(11);
constexpr int paths = 1000;
// Two FFTs round differently. This is how far apart the backends may be, for values near 1.
constexpr double tolerance = 1e-5;

// Two decimals, which must be the same for any value within the tolerance.
double safely_rounded(double x) {
    if (std::round(100 * (x - tolerance)) != std::round(100 * (x + tolerance))) {
        throw lab::Mismatch(lab::to_text(x) + " might print differently on another device");
    }
    return std::round(100 * x) / 100 + 0.0;  // adding 0 turns -0 into 0
}

// The paths that Cuda draws, checked against Cpu's.
template <class Process>
std::vector<float> checked(const Process& process, int count = paths) {
    const auto launch = [&](float* out) {
        process.template on<lab::Cuda>().sample_into(rng, out, count);
    };
    return lab::run_kernel("paths", process.sample(rng, count).values, launch, {tolerance});
}

// Of points i and j, whose means are 0. It must be within four standard errors of the ideal, taking
// their variances to be at most 1.
void show_covariance(const std::vector<float>& x, std::size_t i, std::size_t j, double ideal) {
    double sum = 0;
    for (std::size_t start = 0; start < x.size(); start += x.size() / paths)
        sum += double{x[start + i]} * x[start + j];
    lab::compare<double>("a covariance", {sum / paths}, {ideal},
                         {4 * std::sqrt((1 + ideal * ideal) / paths)});
    std::printf(" %5.2f (%5.2f)", safely_rounded(sum / paths), ideal);
}

void three_kinds_of_noise() {
    std::printf("\nThe signs of one path of noise\n");
    for (const double hurst : {0.1, 0.5, 0.9}) {
        std::printf("  H = %.1f ", hurst);
        for (const float x : checked(lab::Fgn<float>(hurst, {60, 60}), 1)) {
            std::printf("%c", x > tolerance ? '+' : x < -tolerance ? '-' : '0');
        }
        std::printf("\n");
    }
    std::printf("\n%d paths of 7 steps: covariance (ideal) at lags 0, 1 and 3\n", paths);
    for (const double hurst : {0.1, 0.9}) {
        const auto noise = checked(lab::Fgn<float>(hurst, {7, 7}));  // steps, horizon
        std::printf("  H = %.1f", hurst);
        for (const int k : {0, 1, 3}) show_covariance(noise, 0, k, autocovariance(hurst, k));
        std::printf("\n");
    }
}

void motion() {
    std::printf(
        "Their sum, fractional Brownian motion: variance at times 1/3, 2/3 and 1\n  H = 0.9");
    const auto x = checked(lab::Fbm<float>(0.9, {6, 1}));
    for (const int k : {2, 4, 6}) show_covariance(x, k, k, std::pow(k / 6.0, 2 * 0.9));

    // Each step keeps 1 - kappa dt of the past, so the end is a weighted sum of the noise.
    constexpr int steps = 6;
    const auto ou = checked(lab::FractionalOu<float>({0, 2, 0, 1}, 0.9, {steps, 1}));
    double variance = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            variance += std::pow(1 - 2.0 / steps, i + j) * autocovariance(0.9, i - j) *
                        std::pow(steps, -2 * 0.9);
        }
    }
    std::printf("\nOrnstein-Uhlenbeck driven by it: variance at time 1\n  H = 0.9");
    show_covariance(ou, steps, steps, variance);
    std::printf("\n");
}

void sheet() {
    const lab::FractionalSheet<float> process({0.3, {2}}, {0.8, {3}});  // {hurst, grid}, twice
    std::printf(
        "\nA sheet of shape %s, with H = 0.3 down and 0.8 across: each point's covariance with the "
        "last\n",
        lab::to_string(process.path_shape()).c_str());
    const auto x = checked(process);
    for (std::size_t row = 0; row <= 2; ++row) {
        for (std::size_t column = 0; column <= 3; ++column) {
            show_covariance(
                x, 4 * row + column, 11,
                fbm_covariance(0.3, row / 2.0, 1) * fbm_covariance(0.8, column / 3.0, 1));
        }
        std::printf("\n");
    }
}

void write_paths(int argc, char** argv) {
    PathTool tool(argc, argv,
                  std::string("usage: fgn|fbm|fou|sheet") + path_options + " [--hurst 0.7]");
    if (tool.wants_help) return;
    const std::string name = tool.words[0];
    const double hurst = tool.take("--hurst", 0.7);
    const lab::TimeGrid times = tool.grid();
    if (name == "fgn") return tool.write(lab::Fgn<float>(hurst, times));
    if (name == "fbm") return tool.write(lab::Fbm<float>(hurst, times));
    if (name == "fou") return tool.write(lab::FractionalOu<float>({0, 2, 0, 1}, hurst, times));
    if (name == "sheet")
        return tool.write(lab::FractionalSheet<float>({hurst, times}, {hurst, times}));
    tool.refuse("there is no process '" + name + "'");
}

int main(int argc, char** argv) {
    return lab::run_lab(lab::WithoutGpu::skip, [&] {
        if (argc > 1) return write_paths(argc, argv);
        cancellation();
        embedding();
        three_kinds_of_noise();
        motion();
        sheet();
    });
}
