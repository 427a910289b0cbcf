// Complex numbers as pairs of floats or doubles.
#pragma once

#include "cuda_runtime.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

namespace warpbook::detail {

// In long double, where the squares neither overflow nor vanish.
template <class Complex, class Real = decltype(Complex::x)>
Complex divide(const Complex& a, const Complex& b) {
    const long double x = b.x, y = b.y, square = x * x + y * y;
    return {Real((a.x * x + a.y * y) / square), Real((a.y * x - a.x * y) / square)};
}

}  // namespace warpbook::detail

#define WARPBOOK_COMPLEX(Complex, Real, f)                                                    \
    inline Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }    \
    inline Real cuCreal##f(Complex a) { return a.x; }                                         \
    inline Real cuCimag##f(Complex a) { return a.y; }                                         \
    inline Real cuCabs##f(Complex a) { return ::hypot##f(a.x, a.y); }                         \
    inline Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                               \
    inline Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }         \
    inline Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }         \
    inline Complex cuCmul##f(Complex a, Complex b) {                                          \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                \
    }                                                                                         \
    inline Complex cuCdiv##f(Complex a, Complex b) { return warpbook::detail::divide(a, b); } \
    inline Complex cuCfma##f(Complex a, Complex b, Complex c) {                               \
        return cuCadd##f(cuCmul##f(a, b), c);                                                 \
    }

WARPBOOK_COMPLEX(cuFloatComplex, float, f)
WARPBOOK_COMPLEX(cuDoubleComplex, double, )

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y)};
}
