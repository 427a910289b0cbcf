"""The values that a seed gives: pinned, the same everywhere, and as accurate as the docs say."""

import numpy as np
import pytest
from hypothesis import strategies as st
from library import reference_streams as reference
from library.draws import draws, on_host, try_draws
from support import PROGRAMS, ROOT, examples, warpbook

from tools.fit_polynomials import header

REALS = pytest.mark.parametrize("real", ["float32", "float64"])
DEVICE_ONLY = ("multivariate_normal", "categorical", "alias", "permutation")
ELEMENTS = np.arange(300_000, dtype=np.uint64)


def assert_known_answers(where, wanted):
    lines = (ROOT / "tests/library/known_answers.txt").read_text().splitlines()
    rows = [line.split(" = ") for line in lines if " = " in line and wanted(line.split()[1])]
    assert len(rows) > 20
    for (call, text), values in zip(rows, draws(where, *(row[0] for row in rows)), strict=True):
        assert values.tobytes() == np.array(text.split(), values.dtype).tobytes(), call


def test_known_answers_on_a_device(device):
    assert_known_answers(device, lambda name: name != "part_of_permutation")


def test_known_answers_on_the_host(compiler):
    assert_known_answers(compiler, lambda name: name not in DEVICE_ONLY)


def test_the_same_bits_on_host_and_device(device):
    count = 20_011 if device == "sim" else 3_000_017
    parameters = {
        "uniform": "-1.1 7.3",
        "normal": "0.3 1.7",
        "lognormal": "-1 9",
        "exponential": "0.7",
        "bernoulli": "0.3",
    }
    calls = [
        f"{real} {name} 5/1 0 {count} {values}"
        for real in ("float32", "float64")
        for name, values in parameters.items()
    ]
    calls += [
        f"int32 uniform_int 5 0 {count} -2e9 1e9",
        f"int64 uniform_int 5 0 {count} -9e18 4e18",
    ]
    calls += ["float32 uniform 5 0 999 -1e-44 1e-44", "float32 lognormal 5 0 999 0 60"]
    for call, a, b in zip(calls, draws(device, *calls), on_host(*calls), strict=True):
        assert a.tobytes() == b.tobytes(), call


@pytest.mark.gpu
def test_every_root_of_box_muller_is_rounded_right():
    assert warpbook("run", "--device", "gpu", PROGRAMS / "every_root.cu").stdout == "0\n"


def test_every_spelling_agrees(device):
    done = warpbook("run", "--device", device, PROGRAMS / "random_spellings.cu")
    assert done.returncode == 0, done.stderr
    others = ["normal", "lognormal", "exponential", "bernoulli", "uniform_int"]
    assert done.stdout.splitlines() == [
        "uniform (3, 4)",
        *(f"{name} (12,)" for name in others),
        "multivariate_normal (6, 2)",
        "categorical (12,)",
        "permutation (12,)",
        "uniform_int: hi (3e+09) does not fit in 32 bits",
        "uniform_int: lo (0.5) is not a whole number",
        "normal: sd must be finite and not negative",
        "shape (2, -1) has a negative length",
    ]


@pytest.mark.gpu
def test_philox_is_curands():
    done = warpbook("run", "--device", "gpu", PROGRAMS / "philox_and_curand.cu")
    assert done.stdout == f"{100 * 200 * 5}\n", done.stderr


def test_bits_and_integers_follow_the_documented_layout():
    paths = st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=4)
    bounds = st.lists(st.integers(-(2**63), 2**63 - 1), min_size=2, max_size=2, unique=True)
    cases = examples(st.tuples(paths, st.sampled_from([32, 64]), st.integers(0, 2**63), bounds), 60)
    calls, expected = [], []
    for steps, width, first, ends in cases:
        path, elements = "/".join(map(str, steps)), range(first, first + 7)
        calls.append(f"uint{width} bits {path} {first} 7")
        expected.append(reference.words(path, "bits", width, list(elements)).tolist())
        lo, hi = sorted(end >> 64 - width for end in ends)
        if lo < hi:
            calls.append(f"int{width} uniform_int {path} {first} 7 {lo} {hi}")
            expected.append([reference.uniform_int(path, width, i, lo, hi) for i in elements])
    assert [values.tolist() for values in on_host(*calls)] == expected


@REALS
def test_accuracy(real):
    width, eps, n = np.finfo(real).bits, np.finfo(real).eps, len(ELEMENTS)
    u, z, x, y, coins = on_host(
        *(f"{real} {name} 3 0 {n} 0 1" for name in ("uniform", "normal", "lognormal")),
        f"{real} exponential 3 0 {n} 1",
        f"{real} bernoulli 3 0 {n} 0.3125",
    )
    digits = np.finfo(real).nmant + 1
    assert (u * 2**digits == reference.words(3, "uniform", width, ELEMENTS) >> width - digits).all()
    assert (coins == (reference.words(3, "bernoulli", width, ELEMENTS) < 5 << width - 4)).all()

    exact, distance = reference.normal(3, "normal", width, ELEMENTS)
    assert (abs(z - exact) <= 3 * eps * distance).all()
    exact, distance = reference.normal(3, "lognormal", width, ELEMENTS)
    assert (abs(x / np.exp(exact) - 1) <= eps * (3 * distance + 2)).all()
    exact = -np.log(reference.fraction(reference.words(3, "exponential", width, ELEMENTS), real))
    assert (abs(y - exact) <= 2 * eps * exact).all()


@pytest.mark.parametrize(
    ("real", "deviations", "means"), [("float32", 6.7637, 22.874), ("float64", 9.4926, 45.055)]
)
def test_how_far_the_tails_reach(real, deviations, means):
    highest = 2 ** np.finfo(real).bits - 1
    z, x, y, least = np.concatenate(
        on_host(
            *(f"{real} from_bits 0 0 0 {name} 0 1" for name in ("normal", "lognormal")),
            *(f"{real} from_bits 0 {word} 0 exponential 1 0" for word in (0, highest)),
        )
    )
    assert (z, np.log(x), y) == pytest.approx((deviations, deviations, means), rel=1e-4)
    assert least == 0
    assert not np.signbit(least)


@REALS
def test_uniform_stays_within_any_bounds(real):
    info, one = np.finfo(real), np.dtype(real).type
    finite = st.floats(allow_nan=False, allow_infinity=False, width=info.bits)
    pairs = [
        (1, 2),
        (-info.max, info.max),
        (0, info.smallest_subnormal),
        (-info.smallest_subnormal, 0),
    ]
    pairs += [(-info.max, info.smallest_subnormal), (np.nextafter(info.max, 0), info.max)]
    for a, b in examples(st.tuples(finite, finite)):
        pairs += [sorted((a, b)), (np.nextafter(one(a), -info.max), a)]
    pairs = [(float(lo), float(hi)) for lo, hi in pairs if lo < hi]
    words = (0, 2 ** (info.bits - 1), 2**info.bits - 1)
    calls = (
        f"{real} from_bits 0 {w} 0 uniform {lo.hex()} {hi.hex()}" for lo, hi in pairs for w in words
    )
    values = np.concatenate(on_host(*calls)).reshape(-1, 3)
    for (lo, hi), (lowest, middle, highest) in zip(pairs, values, strict=True):
        assert lo == lowest <= middle <= highest < hi


def test_lognormal_overflows_and_underflows_cleanly():
    means = (-1e30, -200, -100, 88, 89, 1e30)
    values = np.concatenate(on_host(*(f"float32 lognormal 1 0 1 {mean} 0" for mean in means)))
    with np.errstate(over="ignore"):
        np.testing.assert_allclose(values, np.exp(means).astype("float32"), rtol=3e-7)


BAD_CALLS = {
    "float32 uniform 0 0 3 1 1": "uniform: hi",
    "float64 uniform 0 0 0 2 1": "uniform: hi",
    "float32 uniform 0 0 3 nan 1": "uniform: lo",
    "float32 uniform 0 0 3 0 inf": "uniform: hi",
    "float32 normal 0 0 3 0 -1": "normal: sd",
    "float64 normal 0 0 3 0 nan": "normal: sd",
    "float32 normal 0 0 3 nan 1": "normal: mean",
    "float32 normal 0 0 -3 0 1": "negative",
    "float32 lognormal 0 0 3 0 -1": "lognormal: sd",
    "float32 lognormal 0 0 3 inf 1": "lognormal: mean",
    **{f"float32 exponential 0 0 3 {x}": "exponential: rate" for x in (0, -1, "nan", "inf", 1e-44)},
    **{f"float32 bernoulli 0 0 3 {p}": "bernoulli: p" for p in (-0.1, 1.1, "nan")},
    "int32 uniform_int 0 0 3 5 5": "uniform_int: hi",
    "int64 uniform_int 0 0 3 5 -5": "uniform_int: hi",
    "float32 multivariate_normal 0 0 3 2 0 0 1 0.5 0 1": "factor must be lower triangular",
    "float32 multivariate_normal 0 0 3 2 0 0 1 0 1": "factor must be square",
    "float32 multivariate_normal 0 0 3 2 0 0 1 0 nan 1": "factor must be finite",
    "float32 multivariate_normal 0 0 3 2 0 0 1 0 1 -1": "factor has a negative entry",
    "float32 multivariate_normal 0 0 3 1 nan 1": "mean must be finite",
    "float32 multivariate_normal 0 0 3 0": "mean is empty",
    "int64 permutation 0 0 -1": "permutation: count is negative",
    "int32 permutation 0 0 2147483649": "too large for 32-bit",
    "int64 categorical 0 0 -1 1": "categorical: count is negative",
    **{
        f"int64 {name} 0 0 3 {weights}": words
        for name in ("categorical", "alias")
        for weights, words in [
            ("", "weights is empty"),
            ("0 0 -0.0", "weights are all zero"),
            ("1 -1e-300 1", "weights[1] is -1e-300"),
            ("1 2 nan", "weights[2] is nan"),
            ("inf 2", "weights[0] is inf"),
        ]
    },
}


def test_bad_arguments_are_named(device):
    for (call, words), answer in zip(BAD_CALLS.items(), try_draws(device, *BAD_CALLS), strict=True):
        assert isinstance(answer, str), call
        assert words in answer, call


def test_a_bad_argument_in_a_kernel_fails_the_launch(device, source):
    program = source("""#include "lab/random.cuh"
        __global__ void k(float* out, float sd) { *out = lab::Generator().normal<float>(0, 0, sd); }
        int main() { lab::Tensor<float> x({1}); k<<<1, 1>>>(x.data(), -1);
                     return cudaDeviceSynchronize() != cudaSuccess; }""")
    done = warpbook("run", "--device", device, program)
    assert (done.returncode, done.stdout) == (1, "normal: sd must be finite and not negative\n")


def test_the_polynomials_are_the_scripts():
    assert (ROOT / "common/lab/random/polynomials.cuh").read_text() == header()
