"""The special functions that CUDA adds to the C library's, against mpmath."""

import math

import mpmath
import pytest
from support import warpbook

PROGRAM = """
int main(int count, char** words) {
    for (int i = 1; i < count; ++i) {
        const double x = atof(words[i]);
        printf("%a %a %a %a %a %a\\n", erfinv(x), erfcinv(x), normcdfinv(x), erfcx(x),
               cyl_bessel_i0(x), cyl_bessel_i1(x));
    }
}"""
INPUTS = [1e-300, 1e-20, 1e-5, 0.1, 0.25, 0.499, 0.6, 0.9, 1 - 2**-53, 1.25, 1.75, 2 - 2**-52]
INPUTS += [-0.3, -0.999, -5, 7, 24.9, 25, 700]


def expected(x):
    def inverse(y):
        return mpmath.erfinv(y) if abs(y) < 1 else math.nan

    with mpmath.workdps(340 if 0 < x < 1e-100 else 60):
        x = mpmath.mpf(x)
        values = [inverse(x), inverse(1 - x), mpmath.sqrt(2) * inverse(2 * x - 1)]
        values += [mpmath.exp(x * x) * mpmath.erfc(x), mpmath.besseli(0, x), mpmath.besseli(1, x)]
        return [float(value) for value in values]


def test_each_is_right_to_the_last_bits(source):
    done = warpbook("run", source(PROGRAM), "--", *INPUTS)
    assert done.returncode == 0, done.stderr
    for x, line in zip(INPUTS, done.stdout.splitlines(), strict=True):
        values = [float.fromhex(word) for word in line.split()]
        assert values == pytest.approx(expected(x), rel=3e-16, abs=0, nan_ok=True), x
