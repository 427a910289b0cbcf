"""Moments against their closed forms. Each may be five of its own standard errors away."""

import math

import numpy as np
import pytest
from library.paths import PARAMETERS, Ask, autocovariance, sampled
from scipy.integrate import solve_ivp
from scipy.linalg import toeplitz

pytestmark = [
    pytest.mark.parametrize("real", ["float32", "float64"]),
    pytest.mark.parametrize("where", ["c++", pytest.param("gpu", marks=pytest.mark.gpu)]),
]
HURSTS = (0.05, 0.3, 0.5, 0.7, 0.95)


def is_mean_of(samples, expected):
    error = samples.std(axis=0, ddof=1) / math.sqrt(len(samples))
    return np.all(np.abs(samples.mean(axis=0) - expected) <= 5 * error)


def assert_moments(x, mean, variance):
    assert is_mean_of(x, mean)
    assert is_mean_of((x - mean) ** 2, variance)
    assert not is_mean_of((x - mean) ** 2, 1.2 * variance)  # so the test has teeth


def paths_of(where, ask, *shape):
    return sampled(where, [ask])[0].astype(float).reshape(ask.paths, *shape, -1)


def reverting(start, kappa, theta, t):
    return theta + (start - theta) * math.exp(-kappa * t)


def cir_variance(start, kappa, theta, sigma):
    left = math.exp(-kappa)
    return sigma**2 / kappa * (start * (left - left**2) + theta * (1 - left) ** 2 / 2)


def test_one_variable(where, real):
    """At 300 steps Euler's bias is under half a standard error."""
    x = {name: paths_of(where, Ask(name, real, 300, 20_000)) for name in list(PARAMETERS)[:4]}
    assert_moments(x["brownian"][:, 300], 1.5, 4)
    assert is_mean_of((x["brownian"][:, 75] - 1.125) * (x["brownian"][:, 300] - 1.5), 4 / 4)

    mean = 100 * math.exp(0.05)
    assert_moments(x["gbm"][:, 300], mean, mean**2 * math.expm1(0.09))

    half, end = (x["ou"][:, k] - reverting(2, 1.5, 1, k / 300) for k in (150, 300))
    assert_moments(end, 0, 0.25 / 3 * -math.expm1(-3))
    assert is_mean_of(half * end, 0.25 / 3 * -math.expm1(-1.5) * math.exp(-0.75))

    cir = PARAMETERS["cir"]
    assert_moments(x["cir"][:, 300], reverting(*cir[:3], 1), cir_variance(*cir))
    assert is_mean_of(np.diff(x["brownian"][:, :2], axis=0)[::2, 1] ** 2, 2 * 4 / 300)  # neighbours


def test_cir_that_touches_zero(where, real):
    given = (0.02, 1, 0.04, 0.6)
    x = paths_of(where, Ask("cir", real, 500, 10_000, given=given))
    assert x.min() == 0
    assert is_mean_of(x[:, -1], reverting(*given[:3], 1))


def test_heston(where, real):
    _, mu, start, kappa, theta, sigma, rho = PARAMETERS["heston"]
    price, variance = paths_of(where, Ask("heston", real, 300, 20_000), 2)[:, :, -1].T
    mean = reverting(start, kappa, theta, 1)
    assert_moments(variance, mean, cir_variance(start, kappa, theta, sigma))

    def riccati(_, y):  # the price's mean square is exp(2 mu + y[0] + y[1] * start)
        slope = 1 + (2 * rho * sigma - kappa) * y[1] + (sigma * y[1]) ** 2 / 2
        return [kappa * theta * y[1], slope]

    a, b = solve_ivp(riccati, (0, 1), [0, 0], rtol=1e-9).y[:, -1]
    assert_moments(price, math.exp(mu), math.exp(2 * mu) * math.expm1(a + b * start))
    assert np.corrcoef(price, variance)[0, 1] < -0.5


@pytest.mark.parametrize(("n", "paths"), [(1, 20_000), (7, 20_000), (100, 10_000), (3001, 600)])
def test_noise(where, real, n, paths):
    for hurst in HURSTS:
        x = paths_of(where, Ask("fgn", real, n, paths, horizon=n, given=(hurst,)))
        assert is_mean_of(x.mean(1), 0)
        assert is_mean_of((x[0::2] * x[1::2]).mean(1), 0)  # the two paths of a pair
        for k in {0, 1, 2, 10, n // 2, n - 1} & set(range(n)):
            assert is_mean_of((x[:, k:] * x[:, : n - k]).mean(1), autocovariance(hurst, k))
        assert not is_mean_of((x * x).mean(1), 1.3)


def fbm_covariance(hurst, s, t):
    return (s ** (2 * hurst) + t ** (2 * hurst) - abs(s - t) ** (2 * hurst)) / 2


@pytest.mark.parametrize("hurst", HURSTS)
def test_what_is_built_on_noise(where, real, hurst):
    times = np.linspace(0, 2, 51)
    x = paths_of(where, Ask("fbm", real, 50, 20_000, horizon=2, given=(hurst,)))
    assert_moments(x[:, 50], 0, 2 ** (2 * hurst))
    assert is_mean_of(x * x[:, [13]], fbm_covariance(hurst, times, times[13]))

    x = paths_of(where, Ask("fou", real, 50, 20_000, given=(hurst, 2, 1.5, 1, 0.5)))
    kept = (1 - 1.5 / 50) ** np.arange(50)
    noise = toeplitz([autocovariance(hurst, k) for k in range(50)]) * 0.25 / 50 ** (2 * hurst)
    assert_moments(x[:, 50], 1 + (1 - 1.5 / 50) ** 50, kept @ noise @ kept)

    other = round(1 - hurst, 2)
    x = paths_of(where, Ask("sheet", real, 5, 10_000, horizon=2, given=(hurst, other, 11, 0.5)), 6)
    down, across = np.linspace(0, 2, 6), np.linspace(0, 0.5, 12)
    assert_moments(x[:, 5, 11], 0, 2 ** (2 * hurst) * 0.5 ** (2 * other))
    product = np.outer(
        fbm_covariance(hurst, down, down[2]), fbm_covariance(other, across, across[7])
    )
    assert is_mean_of(x * x[:, 2:3, 7:8], product)
