"""Categorical draws and permutations."""

import bisect
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st
from library import reference_streams as reference
from library.draws import draws, on_host
from scipy import stats
from support import examples

ALPHA = 1e-5
WEIGHTS = st.lists(st.integers(0, 50) | st.floats(0, 1e300), min_size=1, max_size=40).filter(any)


def spaced(values):
    return " ".join(map(str, values))


def test_cdf_draws_equal_an_exact_search(device):
    many = np.random.default_rng(0).integers(0, 9, 70_001).tolist()  # three levels of scan
    lists = [
        [1],
        [0, 1, 0],
        [5e-324, 5e-324],
        [1.7e308] * 3,
        many[:256],
        many[:257],
        many,
        *examples(WEIGHTS, 25),
    ]
    calls = [f"int{32 << k % 2} categorical {k} 0 301 {spaced(w)}" for k, w in enumerate(lists)]
    for seed, (weights, drawn) in enumerate(zip(lists, draws(device, *calls), strict=True)):
        sums = list(itertools.accumulate(map(Fraction, weights)))
        words = reference.words(seed, "categorical", 64, range(301)).tolist()
        assert drawn.tolist() == [bisect.bisect(sums, sums[-1] * word / 2**64) for word in words]


def test_alias_tables_hold_exactly_the_weights(device):
    whole = st.lists(st.integers(0, 10**6), min_size=1, max_size=60).filter(any)
    lists = [*sorted(set(itertools.permutations([10, 10, 1, 1]))), *examples(whole, 60)]
    tables = draws(device, *(f"int64 alias_table 0 0 0 {spaced(weights)}" for weights in lists))
    for weights, table in zip(lists, tables, strict=True):
        columns = table.reshape(-1, 2).tolist()
        capacity, shares = max(own for own, _ in columns), [0] * len(weights)
        for number, (own, alias) in enumerate(columns):
            shares[number] += own
            shares[alias] += capacity - own
        assert [Fraction(s, sum(shares)) for s in shares] == [
            Fraction(w, sum(weights)) for w in weights
        ]


@pytest.mark.parametrize("name", ["categorical", "alias"])
def test_frequencies(device, name):
    weights = np.array([0, 0.2, 0, 3.1, 0.01, 1 / 3, 0.5, 0])
    wide, narrow = draws(device, *(f"int{w} {name} 2 0 40000 {spaced(weights)}" for w in (64, 32)))
    assert (wide == narrow).all()
    counts, possible = np.bincount(wide, minlength=len(weights)), weights > 0
    assert counts[~possible].sum() == 0
    assert (
        stats.chisquare(counts[possible], 40000 * weights[possible] / weights.sum()).pvalue > ALPHA
    )


def test_permutations_of_any_size(device):
    sizes = [0, 1, 2, 3, 150, 255, 256, 257, 1024, 1025, 4097, 20_011]
    calls = [f"int{32 << k % 2} permutation 3/{n} 0 {n}" for k, n in enumerate(sizes)]
    for n, order in zip(sizes, draws(device, *calls), strict=True):
        assert sorted(order) == list(range(n))
        assert order[:20].tolist() == [
            reference.permutation(f"3/{n}", n, i) for i in range(min(n, 20))
        ]


def test_a_permutation_too_large_to_store():
    n = 2**48 - 12345
    (part,) = on_host(f"int64 part_of_permutation 4 {n - 10**5} {10**5} {n}")
    assert part[-1] == reference.permutation(4, n, n - 1)
    assert stats.kstest(part / n, "uniform").pvalue > ALPHA


def shuffles(trials, n, streams="substreams"):
    return on_host(f"int32 shuffles 5 0 {trials} {streams} {n}")[0].reshape(trials, n)


@pytest.mark.parametrize(
    ("n", "streams"), [(2, "seeds"), (3, "seeds"), *((n, "substreams") for n in (3, 4, 5, 6))]
)
def test_all_orders_are_as_likely(n, streams):
    _, counts = np.unique(shuffles(100_000, n, streams) @ n ** np.arange(n), return_counts=True)
    assert len(counts) == math.factorial(n)
    assert stats.chisquare(counts).pvalue > ALPHA


@pytest.mark.parametrize("n", [150, 256, 1000, 4096])
def test_longer_shuffles(n):
    trials = 8_000_000 // n
    orders = shuffles(trials, n)
    assert (abs(np.diff(orders)) == 1).sum() / trials == pytest.approx(
        2 - 2 / n, abs=7 / trials**0.5
    )
    assert (orders == np.arange(n)).sum() / trials == pytest.approx(1, abs=5 / trials**0.5)
    # Numbers in one row or column of the grid are the likeliest to stay related.
    for apart in (1, 16, 32, 64):
        gaps = (orders[:, apart :: 2 * apart] - orders[:, : -apart : 2 * apart]) % n
        assert stats.chisquare(np.bincount(gaps.flat, minlength=n)[1:]).pvalue > ALPHA
    # A Feistel network that XORs gives only even permutations.
    odd = int(sum(np.triu(order[:, None] > order).sum() % 2 for order in orders[:60]))
    assert stats.binomtest(odd, 60).pvalue > ALPHA
