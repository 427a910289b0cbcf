// The special functions that CUDA has and the C library lacks. All work in long double, so that the
// result is as good as a double can hold.
#include <cmath>

#include "machine/cuda_types.h"

namespace warpbook::detail {
namespace {

constexpr long double two_over_root_pi = M_2_SQRTPIl;
constexpr int newton_steps = 12;  // each start below is within reach of full precision in six

// For |y| up to one half.
long double inverse_erf_near_zero(long double y) {
    long double x = y / two_over_root_pi;
    for (int step = 0; step < newton_steps; ++step) {
        x -= (std::erf(x) - y) / (two_over_root_pi * std::exp(-x * x));
    }
    return x;
}

long double inverse_erfc_of(long double y) {
    if (!(y >= 0 && y <= 2)) return NAN;
    if (y == 0) return INFINITY;
    if (y > 1.5L) return -inverse_erfc_of(2 - y);
    if (y >= 0.5L) return inverse_erf_near_zero(1 - y);
    // Newton's method on the logarithm, which is nearly a parabola however far out the tail is.
    long double x = std::sqrt(-std::log(y));
    for (int step = 0; step < newton_steps; ++step) {
        const long double tail = std::erfc(x);
        x += std::log(tail / y) * tail / (two_over_root_pi * std::exp(-x * x));
    }
    return x;
}

}  // namespace

double inverse_erf(double y) {
    if (y == 0) return y;
    const long double size = std::fabs(y);
    const long double x = size < 0.5L ? inverse_erf_near_zero(size) : inverse_erfc_of(1 - size);
    return static_cast<double>(std::copysign(x, y));
}

double inverse_erfc(double y) { return static_cast<double>(inverse_erfc_of(y)); }

double inverse_normal_cdf(double p) {
    return static_cast<double>(0 - M_SQRT2l * inverse_erfc_of(2.0L * p));
}

double scaled_erfc(double argument) {
    const long double x = argument;
    if (!(x >= 25)) return static_cast<double>(std::exp(x * x) * std::erfc(x));
    long double sum = 1, term = 1;  // the asymptotic series, whose terms fall by 60 times or more
    for (int k = 1; k <= 10; ++k) sum += term *= -(2 * k - 1) / (2 * x * x);
    return static_cast<double>(sum * two_over_root_pi / (2 * x));
}

double bessel_i(int order, double argument) {
    const long double half =
        std::fmax(-1000, std::fmin(argument, 1000)) / 2.0L;  // beyond, infinite
    long double term = order == 0 ? 1 : half, sum = 0;
    for (int k = 1; sum + term != sum; ++k) {
        sum += term;
        term *= half * half / (k * (k + order));
    }
    return std::isnan(argument) ? argument : static_cast<double>(sum);
}

}  // namespace warpbook::detail
