// Lab 13: mixed precision. What FP16, BF16, TF32 and INT8 each keep and lose; loss scaling; and why
// a tensor core sums in a wider type than it multiplies.
//
//   make run LAB=13   or   nvcc -arch=sm_80 13_mixed_precision.cu -o 13_mixed_precision
#include <algorithm>

#include "../common/lab/factories.cuh"
#include "../common/lab/harness.cuh"
#include "../common/lab/tensor_cores.cuh"

namespace wmma = nvcuda::wmma;
using lab::Tensor;
using std::int64_t;

enum Format : std::uint8_t { fp32, tf32, bf16, fp16 };

struct Fields {
    const char* name;
    int exponent_bits, fraction_bits;
};
constexpr Fields fields[] = {{"FP32", 8, 23}, {"TF32", 8, 10}, {"BF16", 8, 7}, {"FP16", 5, 10}};

// ---- Kernels

// What is left of each value after a trip through the format, having been scaled for the trip.
__global__ void round_kernel(float* out, const float* in, int n, Format format, float scale) {
    const int64_t i = lab::global_index();
    if (i >= n) return;
    float x = in[i] * scale;
    if (format == tf32) x = lab::Tf32::rounded(x);
    if (format == bf16) x = __bfloat162float(__float2bfloat16(x));
    if (format == fp16) x = __half2float(__float2half(x));
    out[i] = x / scale;
}

// What is left of each value after a trip through INT8, where code q stands for (q - zero) * step.
__global__ void quantise_kernel(float* out, const float* in, int n, float step, float zero) {
    const int64_t i = lab::global_index();
    if (i >= n) return;
    const int wanted = __float2int_rn(in[i] / step + zero);
    const auto q = static_cast<signed char>(min(max(wanted, -128), 127));  // a bare cast would wrap
    out[i] = (q - zero) * step;
}

// A thread adds up k products of a value with itself, in the type Sum.
template <class Sum, class Value>
__global__ void plain_sum_kernel(double* out, Value value, int k) {
    Sum sum = 0;
    for (int i = 0; i < k; ++i) sum = static_cast<Sum>(sum + value * value);
    *out = static_cast<double>(sum);
}

// The same on a tensor core, 16 products at a time. Every element of its result is that sum.
template <class Sum, class Value>
__global__ void tensor_sum_kernel(double* out, Value value, int k) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, Value, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, Value, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sum;
    wmma::fill_fragment(a, value);
    wmma::fill_fragment(b, value);
    wmma::fill_fragment(sum, 0);
    for (int done = 0; done < k; done += 16) wmma::mma_sync(sum, a, b, sum);
    if (threadIdx.x == 0) *out = static_cast<double>(sum.x[0]);
}

// ---- Host references

// Rounds by the definition: a whole number of last places, with no exponent below the least.
double round_on_host(double x, Format format) {
    const int top = (1 << (fields[format].exponent_bits - 1)) - 1;
    if (x == 0) return 0;
    const double last_place =
        std::ldexp(1, std::max(std::ilogb(x), 1 - top) - fields[format].fraction_bits);
    // A tie goes to the even neighbour, but in TF32 away from 0.
    const double rounded =
        last_place * (format == tf32 ? std::round(x / last_place) : std::rint(x / last_place));
    return std::ilogb(rounded) > top ? std::copysign(INFINITY, x) : rounded;
}

// An integer of so many bits keeps the true sum's last bits.
double wrap_on_host(double sum, int bits) {
    const double range = std::ldexp(1, bits);
    return sum - range * std::floor(sum / range + 0.5);
}

double half_sum_on_host(int k, int at_once) {
    double sum = 0;
    for (int done = 0; done < k; done += at_once) sum = round_on_host(sum + at_once, fp16);
    return sum;
}

// ---- Worked examples

std::vector<float> rounded(const std::vector<float>& values, Format format, float scale = 1) {
    std::vector<float> expected(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        expected[i] = round_on_host(values[i] * scale, format) / scale;
    const int n = static_cast<int>(values.size());
    return lab::run_kernel("round_kernel", expected, [&](float* out) {
        round_kernel<<<lab::blocks_for(n), lab::block_size>>>(
            out, Tensor<float>::from_host(values).data(), n, format, scale);
    });
}

// Finds each format's limits by trying every power of two.
void limits() {
    std::vector<float> powers, near_one;
    for (int e = -149; e <= 127; ++e) powers.push_back(std::ldexp(1.0f, e));
    for (int e = 0; e <= 23; ++e) near_one.push_back(1 + std::ldexp(1.0f, -e));
    std::printf(
        "      exponent  fraction  spacing at 1  error at most  least power  greatest power\n");
    for (const Format format : {fp32, tf32, bf16, fp16}) {
        const auto kept = [&](const std::vector<float>& values) {
            std::vector<float> results = rounded(values, format), same;
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (results[i] == values[i]) same.push_back(values[i]);
            }
            return same;
        };
        const float spacing = kept(near_one).back() - 1;
        const std::vector<float> range = kept(powers);
        std::printf("%s  %3d bits  %3d bits  2^%-10d  %-13.3g  2^%-9d  2^%d\n", fields[format].name,
                    fields[format].exponent_bits, fields[format].fraction_bits, std::ilogb(spacing),
                    spacing / 2, std::ilogb(range.front()), std::ilogb(range.back()));
    }
}

void some_values() {
    std::printf("\n");
    for (const Format format : {fp32, tf32, bf16, fp16}) {
        std::printf("%s", fields[format].name);
        for (const float x : rounded({3.14159265f, 257, 70'000, 6.1e-5f, 6e-8f, 1e-8f}, format))
            std::printf(" %11.6g", x);
        std::printf("\n");
    }
}

void loss_scaling() {
    std::vector<float> gradients(28 * 16);  // 16 for each power of two, from 2^-32 to 2^-4
    for (int i = 0; i < 28 * 16; ++i) gradients[i] = std::ldexp(1 + i % 16 / 16.0f, i / 16 - 32);
    std::printf("\n%zu gradients, from %.1e to %.1e\n", gradients.size(), gradients.front(),
                gradients.back());
    const auto show = [&](Format format, int power) {
        const std::vector<float> x = rounded(gradients, format, std::ldexp(1.0f, power));
        int exact = 0;
        for (std::size_t i = 0; i < x.size(); ++i) exact += x[i] == gradients[i];
        std::printf("  %s, scaled by 2^%-2d %3ld become 0, %3ld overflow, %3d are exact\n",
                    fields[format].name, power, std::count(x.begin(), x.end(), 0.0f),
                    std::count(x.begin(), x.end(), INFINITY), exact);
    };
    for (const int power : {0, 8, 16, 24}) show(fp16, power);
    show(bf16, 0);
}

void show_quantised(const char* name, float step, float zero) {
    const std::vector<float> values{-1, 0, 0.3f, 1};
    std::vector<float> expected(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        expected[i] =
            (std::clamp(std::rint(values[i] / step + zero), -128.0f, 127.0f) - zero) * step;
    }
    const auto x = lab::run_kernel("quantise_kernel", expected, [&](float* out) {
        quantise_kernel<<<1, lab::warp_size>>>(out, Tensor<float>::from_host(values).data(), 4,
                                               step, zero);
    });
    std::printf("  %-6s %.7f %10.6f %10.6f %10.6f %10.6f\n", name, step, x[0], x[1], x[2], x[3]);
}

void quantising() {
    std::printf("\nINT8, with a step of         -1          0        0.3          1\n");
    show_quantised("2/256", 2 / 256.0f,
                   0);  // PLANTED BUG: 256 codes have only 255 steps between them
    show_quantised("2/255", 2 / 255.0f, -0.5f);
    show_quantised("1/127", 1 / 127.0f, 0);
}

template <class Value>
double summed(void (*kernel)(double*, Value, int), int threads, Value value, int k,
              double expected) {
    return lab::run_kernel<double>("a sum", {expected},
                                   [&](double* out) { kernel<<<1, threads>>>(out, value, k); })[0];
}

void integer_sums() {
    std::printf("\nK products of INT8\n");
    for (const int k : {1, 2}) {
        std::printf("  (-128)^2, K = %6d, in INT16 %11.0f\n", k,
                    summed<signed char>(plain_sum_kernel<short, signed char>, 1, -128, k,
                                        wrap_on_host(k * 16'384, 16)));
    }
    for (const auto& [value, k] :
         {std::pair{127, 4096}, {-128, 4096}, {-128, 131'056}, {-128, 131'072}}) {
        const double sum = summed<signed char>(tensor_sum_kernel<int, signed char>, lab::warp_size,
                                               value, k, wrap_on_host(1.0 * k * value * value, 32));
        std::printf("  (%4d)^2, K = %6d, in INT32 %11.0f\n", value, k, sum);
    }
}

void half_sums() {
    std::printf("\nK ones in FP16, summed       in FP16  in FP16, 16 at a time  in FP32\n");
    const half one = 1.0f;
    for (const int k : {2048, 4096, 40'000}) {
        std::printf(
            "  K = %5d %24.0f %22.0f %8.0f\n", k,
            summed(plain_sum_kernel<half, half>, 1, one, k, half_sum_on_host(k, 1)),
            summed(tensor_sum_kernel<half, half>, lab::warp_size, one, k, half_sum_on_host(k, 16)),
            summed(tensor_sum_kernel<float, half>, lab::warp_size, one, k, k));
    }
}

int main() {
    return lab::run_lab(lab::WithoutGpu::skip, [] {
        lab::require_tensor_cores<lab::Tf32>(round_kernel);
        limits();
        some_values();
        loss_scaling();
        quantising();
        integer_sums();
        half_sums();
    });
}
