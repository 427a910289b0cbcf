// Printed by tools/fit_polynomials.py. Each is a Chebyshev fit, with enough terms for its error to
// be about that of rounding. The first coefficient is the constant one.
#pragma once

#include "../support/portable.cuh"

namespace lab::detail {

template <class T, class... Rest>
LAB_HOST_DEVICE T horner(T x, T constant, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return constant;
    } else {
        return std::fma(horner(x, rest...), x, constant);
    }
}

// clang-format off

// log(1 + x) / x, on [-0.293, 0.415].
LAB_HOST_DEVICE inline float log_polynomial(float x) {
    return horner(x, 1.00000000e+00f, -4.99999970e-01f, 3.33341986e-01f, -2.50013143e-01f,
                  1.99556485e-01f, -1.65788189e-01f, 1.49814770e-01f, -1.42645016e-01f,
                  8.51476490e-02f);
}
LAB_HOST_DEVICE inline double log_polynomial(double x) {
    return horner(x, 1.0, -0.5000000000000004, 0.3333333333333271, -0.2499999999997414,
                  0.20000000000157683, -0.16666666671433775, 0.14285714272494407,
                  -0.12499999597315699, 0.11111111465473715, -0.1000001842104541,
                  0.09090916654530841, -0.08332845187582452, 0.0769161955522283,
                  -0.07150359260119504, 0.06684120784018122, -0.06189055821401053,
                  0.05667191088022815, -0.05713271778735893, 0.06528125818189826,
                  -0.05910792911759604, 0.025354475553823523);
}

// (exp(x) - 1) / x, on [-0.347, 0.347].
LAB_HOST_DEVICE inline float exp_polynomial(float x) {
    return horner(x, 1.00000000e+00f, 5.00000000e-01f, 1.66665047e-01f, 4.16664630e-02f,
                  8.36923718e-03f, 1.39337510e-03f);
}
LAB_HOST_DEVICE inline double exp_polynomial(double x) {
    return horner(x, 1.0, 0.5, 0.1666666666666668, 0.04166666666666668, 0.008333333333319464,
                  0.0013888888888878984, 0.00019841269890408497, 2.4801587336679385e-05,
                  2.7557240532217283e-06, 2.755726302557563e-07, 2.5110180394444085e-08,
                  2.0918231419370054e-09);
}

// sin(pi t) / t for x = t^2, on [0, 0.25].
LAB_HOST_DEVICE inline float sin_polynomial(float x) {
    return horner(x, 3.14159274e+00f, -5.16771030e+00f, 2.55007744e+00f, -5.98290384e-01f,
                  7.76559114e-02f);
}
LAB_HOST_DEVICE inline double sin_polynomial(double x) {
    return horner(x, 3.141592653589793, -5.167712780049969, 2.5501640398773007, -0.5992645293189447,
                  0.0821458865731029, -0.007370430505916944, 0.0004662998161898394,
                  -2.1903497074626018e-05, 7.697826768224191e-07);
}

// cos(pi t) for x = t^2, on [0, 0.25].
LAB_HOST_DEVICE inline float cos_polynomial(float x) {
    return horner(x, 9.99999940e-01f, -4.93479300e+00f, 4.05841064e+00f, -1.33187294e+00f,
                  2.19682425e-01f);
}
LAB_HOST_DEVICE inline double cos_polynomial(double x) {
    return horner(x, 1.0, -4.934802200544676, 4.058712126416497, -1.335262768843447,
                  0.23533063012953284, -0.025806888737002202, 0.0019295562724817132,
                  -0.00010456655338748738, 4.149564353942586e-06);
}
// clang-format on

}  // namespace lab::detail
