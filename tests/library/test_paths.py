"""The values of every process: as NumPy works them out, and the same on every backend."""

import numpy as np
import pytest
from hypothesis import strategies as st
from library.paths import (
    EULER,
    FRACTIONAL,
    PARAMETERS,
    Ask,
    attempted,
    autocovariance,
    reference,
    sampled,
)
from support import examples

REALS = ("float32", "float64")
TOLERANCE = {"float32": 1e-5, "float64": 1e-12}  # as docs/processes.md states it


def assert_close(ask, actual, expected):
    scale = np.sqrt(np.mean(np.square(expected, dtype=float))) if len(expected) else 0
    if ask.name in FRACTIONAL[1:]:  # these add up the errors of their noise
        scale *= np.sqrt(ask.steps)
    assert actual.shape == expected.shape, ask
    assert np.all(np.abs(actual - expected) <= TOLERANCE[ask.real] * scale), ask


def shapes(names, count):
    """Either side of a warp, a group of steps and a tile; and budgets that cut pairs in two."""
    return examples(
        st.builds(
            Ask,
            name=st.sampled_from(names),
            real=st.sampled_from(REALS),
            steps=st.sampled_from([1, 2, 3, 4, 7, 8, 9, 31, 32, 33, 64, 65, 128, 129]),
            paths=st.sampled_from([0, 1, 2, 3, 9, 31, 32, 33, 65]),
            seed=st.integers(0, 2**64 - 1),
        ).filter(lambda ask: ask.steps * ask.paths < (300 if ask.name == "sheet" else 2500)),
        count,
    )


def test_cpu_agrees_with_numpy(compiler):
    asks = [
        Ask(name, real, steps, paths, horizon=1.5)
        for name in PARAMETERS
        for real in REALS
        for steps, paths in ((1, 1), (13, 9), (131, 2))
    ]
    for ask, values in zip(asks, sampled(compiler, asks), strict=True):
        assert_close(ask, values, reference(ask))


def test_euler_gives_the_same_bits_for_any_backend_and_budget(device):
    asks = shapes(EULER, 60)
    asks += [Ask(name, real, n, 3) for name in EULER for real in REALS for n in (256, 257, 600)]
    if device == "gpu":
        asks += [Ask(name, real, 300, 5003) for name in EULER for real in REALS]
    expected = sampled("c++", asks)
    for backend, paths_a_batch in (("cuda", 10**6), ("cuda", 1), ("into", 5)):
        varied = [
            ask.but(backend=backend, budget=paths_a_batch * 32 * (ask.steps + 1)) for ask in asks
        ]
        for ask, a, b in zip(varied, sampled(device, varied), expected, strict=True):
            assert a.tobytes() == b.tobytes(), ask


def test_fractional_paths_agree_for_any_backend_and_budget(device):
    asks = [*shapes(FRACTIONAL, 50), Ask("fgn", steps=5000, paths=1)]
    if device == "gpu":
        asks += [
            Ask(name, real, steps, 37, given=(hurst,))
            for name in ("fgn", "fbm")
            for real in REALS
            for steps, hurst in ((1000, 0.05), (65536, 0.7), (100_003, 0.95))
        ]
    expected = sampled("c++", asks)

    def small(ask):
        frequencies = max(16, 4 * ask.steps) * (32 if ask.name == "sheet" else 1)
        return ask.but(backend="into", budget=60 * frequencies)

    for varied in (asks, list(map(small, asks))):
        for ask, a, b in zip(varied, sampled(device, varied), expected, strict=True):
            assert_close(ask, a, b)


def test_threads_and_budget_change_no_bit_on_cpu():
    asks = [Ask(name, steps=300, paths=101 if name == "sheet" else 2001) for name in PARAMETERS]
    expected = sampled("c++", [ask.but(backend="1") for ask in asks])
    for threads, budget in (("3", 2**30), ("16", 2**30), ("2", 2_100_000)):
        varied = [ask.but(backend=threads, budget=budget) for ask in asks]
        for ask, a, b in zip(varied, sampled("c++", varied), expected, strict=True):
            assert a.tobytes() == b.tobytes(), ask


def test_a_path_does_not_depend_on_how_many_follow():
    for name in PARAMETERS:
        few, many = sampled("c++", [Ask(name, paths=3), Ask(name, paths=12)])
        assert few.tobytes() == many[: len(few)].tobytes()


def test_the_autocovariance_keeps_its_digits():
    asks = [
        Ask("autocovariance", real, lag, given=(hurst,))
        for real in REALS
        for hurst in (1 / 64, 0.25, 0.75, 63 / 64)
        for lag in (1, 2, 3, 10, 65536, 10**9)
    ]
    for ask, (value,) in zip(asks, sampled("c++", asks), strict=True):
        error = abs(value / autocovariance(ask.given[0], ask.steps) - 1)
        assert error < 16 * np.finfo(ask.real).eps, ask


def test_hurst_indices_near_the_ends_need_no_clipping():
    asks = [Ask("fgn", "float64", 100_000, 1, given=(h,)) for h in (1e-4, 0.01, 0.5, 0.999999)]
    assert all(np.isfinite(values).all() for values in sampled("c++", asks))


BAD = {
    Ask("fgn", given=(0,)): "Hurst index must be above 0 and below 1",
    Ask("fbm", given=(1,)): "Hurst index",
    Ask("fou", given=("nan", 0, 1, 0, 1)): "Hurst index",
    Ask("sheet", given=(0.5, -0.1, 3, 1)): "Hurst index",
    Ask("fgn", steps=4096, given=(1 - 2**-53,)): "not positive semi-definite: eigenvalue",
    Ask("fgn", steps=2**30): "steps must be from 1 to 2^29",
    Ask("sheet", steps=2**15, given=(0.5, 0.5, 2**15, 1)): "more than 2^30 frequencies",
    Ask("fgn", horizon=1e-300): "too small or too large for the scalar type",
    Ask("brownian", given=(0, 0, -1)): "volatility sigma must not be negative",
    Ask("gbm", given=(1, 0, -0.1)): "volatility sigma must not be negative",
    Ask("gbm", given=(1, "inf", 1)): "drift mu must be finite",
    Ask("gbm", given=("nan", 0, 1)): "start must be finite",
    Ask("ou", given=(0, 1, 0, -1)): "volatility sigma must not be negative",
    Ask("ou", given=(0, -1, 0, 1)): "rate kappa must not be negative",
    Ask("cir", given=(-1, 1, 1, 1)): "start must not be negative",
    Ask("cir", given=(1, 1, 1, "nan")): "volatility sigma must be finite",
    Ask("heston", given=(1, 0, 1, 1, 1, 1, 1.5)): "correlation rho must be from -1 to 1",
    Ask("gbm", steps=0): "steps must be at least 1",
    Ask("fgn", steps=0): "steps must be at least 1",
    Ask("gbm", steps=2**62): "steps must be at most 2^40",
    Ask("gbm", horizon=0): "horizon must be finite and positive",
    Ask("gbm", horizon=1e300): "too small or too large for the scalar type",
    Ask("gbm", paths=-1): "number of paths is negative",
    Ask("gbm", paths=2**62): "its size overflows",
    Ask("gbm", steps=1000, paths=2**48, budget=2**20): "the host has no room for",
    Ask("gbm", budget=23): "the batch budget is 23 bytes, but one path needs 24",
    Ask("fgn", budget=100): "the batch budget is 100 bytes, but one path needs 340",
}


@pytest.mark.parametrize("where", ["c++", "sim", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_bad_input_is_named(where):
    for (ask, words), answer in zip(BAD.items(), attempted(where, list(BAD)), strict=True):
        assert isinstance(answer, str) and words in answer, (ask, answer)
