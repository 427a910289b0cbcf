"""Cholesky factors of covariances as people compute them."""

from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from draws import try_draws

TOLERANCES = {"float32": 1e-4, "float64": 1e-8}
each_type = pytest.mark.parametrize("dtype", TOLERANCES)


def factors(dtype, matrices):
    """A flat factor, or an error message, for each matrix."""
    entries = (" ".join(map(repr, np.array(x, dtype).ravel().tolist())) for x in matrices)
    return try_draws("c++", *(f"{dtype} cholesky 0 0 0 {text}" for text in entries))


def textbook_factor(covariance):
    """Fractions round each multiply-add once, as fma does."""
    factor = np.zeros(covariance.shape)
    for row, column in zip(*np.tril_indices(len(factor)), strict=True):
        rest = float(covariance[row, column])
        for k in range(column):
            rest = float(Fraction(rest) - Fraction(factor[row, k]) * Fraction(factor[column, k]))
        factor[row, column] = sqrt(rest) if row == column else rest / factor[column, column]
    return factor


@each_type
def test_a_definite_matrix_has_the_textbooks_factor_bit_for_bit(dtype):
    roots = [np.random.default_rng(n).normal(size=(n, n + 1)) for n in range(1, 9)]
    nearly_one = 1 - np.finfo(dtype).eps
    matrices = [np.array(x, dtype) for x in [[[1, nearly_one], [nearly_one, 1]]]]
    matrices += [(root @ root.T).astype(dtype) for root in roots]
    for matrix, factor in zip(matrices, factors(dtype, matrices), strict=True):
        np.testing.assert_array_equal(factor, textbook_factor(matrix).astype(dtype).ravel())


@each_type
def test_computed_covariances_of_any_rank_and_units(dtype):
    rng, matrices = np.random.default_rng(0), []
    for n in rng.integers(2, 40, 150):
        rank = rng.integers(1, n + 3)
        root = rng.normal(size=(n, rank)) * 10.0 ** rng.integers(-6, 7, (n, 1))
        root[rng.integers(n)] = root[0] * rng.choice([0, 1, -3])
        root = root.astype(dtype)
        matrices.append(root * rng.random(rank).astype(dtype) @ root.T)
    times = np.linspace(0, 1, 60)
    matrices.append(np.exp(-((times - times[:, None]) ** 2)).astype(dtype))  # nearly singular
    assert sum((matrix != matrix.T).any() for matrix in matrices) > 100

    for matrix, flat in zip(matrices, factors(dtype, matrices), strict=True):
        assert not isinstance(flat, str), flat
        factor, sd = flat.reshape(matrix.shape).astype(float), np.sqrt(matrix.diagonal())
        assert (factor == np.tril(factor)).all()
        assert (factor.diagonal() >= 0).all()
        assert (abs(factor @ factor.T - matrix) <= TOLERANCES[dtype] * np.outer(sd, sd)).all()


@each_type
def test_semi_definite_factors(dtype):
    cases = {
        (0,): [0],
        (4, -2, -2, 1): [2, 0, -1, 0],
        (0, 0, 0, 9): [0, 0, 0, 3],
        (1, 1, 0, 1, 1, 0, 0, 0, 4): [1, 0, 0, 1, 0, 0, 0, 0, 2],
    }
    assert [factor.tolist() for factor in factors(dtype, cases)] == list(cases.values())


@each_type
def test_the_tolerance_is_the_stated_one(dtype):
    within, beyond = TOLERANCES[dtype] / 4, TOLERANCES[dtype] * 2
    accepted = [(1, 0.5 + within, 0.5, 1), (1, 1 + within, 1 + within, 1)]
    assert not any(isinstance(factor, str) for factor in factors(dtype, accepted))
    refused = {
        (1, 2, 3): "square",
        (np.nan,): "finite",
        (1, np.inf, 0, 1): "finite",
        (1, 0.5 + beyond, 0.5, 1): "symmetric",
        (1e-20, 1e-20, 0, 1e-20): "symmetric",
        (1, 1 + beyond, 1 + beyond, 1): "semi-definite",
        (0, 1, 1, 0): "semi-definite",
        (0, 1, 1, 1): "semi-definite",
        (1e12, 0, 0, -1e-9): "semi-definite",
        (1, 0.9, -0.9, 0.9, 1, 0.9, -0.9, 0.9, 1): "semi-definite",
    }
    assert [str(text).split()[-1] for text in factors(dtype, refused)] == list(refused.values())
