"""The golden files' figures, worked out again here with none of the labs' code."""

import re
from collections import Counter
from fractions import Fraction
from itertools import islice, product

import numpy as np
from library.paths import Ask, autocovariance, reference
from library.reference_streams import normal, permutation, splitmix, words
from scipy import stats
from scipy.linalg import circulant
from support import ROOT

MASK, GOLDEN_BITS = 2**64 - 1, 0x9E3779B97F4A7C15


def golden(number):
    (path,) = (ROOT / "expected_output").glob(f"{number}_*.txt")
    return " ".join(path.read_text().split())


def xorshift(state):
    while True:
        state ^= state << 13 & MASK
        state ^= state >> 7
        state ^= state << 17 & MASK
        yield (state >> 40) / 2**24


def draws(state, count, decimals):
    return " ".join(f"{u:.{decimals}f}" for u in islice(xorshift(state), count))


def listed(values):
    return ", ".join(map(str, values))


def test_launch_geometry():
    text, blocks = golden("00"), -(-(10**6) // 256)
    assert f"{blocks} blocks, {blocks * 256 - 10**6} idle threads, last index 1000191" in text
    for taken, threads in Counter(len(range(t, 10**6, 135168)) for t in range(135168)).items():
        assert f"{threads} threads take {taken} elements" in text
    assert f"n = 3000000000: {np.int64(2_999_999_999).astype(np.int32)}," in text


def test_factory_functions():
    text = golden("01")
    assert f"n 4) = {listed(np.arange(5, 17, 3))}" in text
    assert f"linspace(0, 1, 5) = {listed(f'{x:g}' for x in np.linspace(0, 1, 5))}" in text
    for n, offset in ((4, 0), (4, 1), (5, -2)):
        matrix = np.eye(n, k=offset, dtype=int)
        ones = " ".join(f"({row},{column})" for row, column in np.argwhere(matrix))
        assert f"offset {offset}) has ones at {ones} {' '.join(map(str, matrix.flat))}" in text


def test_random_generation():
    text = golden("02")
    assert splitmix(1234567) == 6457827717110365317  # the published first output
    assert f"tensor b, SimpleRNG(42) {draws(42 ^ GOLDEN_BITS, 4, 4)}" in text
    assert f"NaiveRNG(42) {draws(42, 3, 6)}" in text
    assert f"NaiveRNG(2^63) {draws(2**63, 2, 6)}" in text
    assert f"SplitMixRNG(that constant) {draws(splitmix(GOLDEN_BITS), 3, 6)}" in text

    values = [10, 20, 30, 40, 50]
    for i, u in zip(range(4, 0, -1), xorshift(7 ^ GOLDEN_BITS), strict=False):
        j = int(u * (i + 1))
        values[i], values[j] = values[j], values[i]
        assert f"i = {i}, j = {j}: {listed(values)}" in text

    ways = Counter()
    for first, second in product(range(3), repeat=2):
        order = list("123")
        order[2], order[first] = order[first], order[2]
        order[1], order[second] = order[second], order[1]
        ways["".join(order)] += 1
    assert " ".join(f"{order}: {ways[order]}" for order in sorted(ways)) + " of 9" in text


def test_inverse_cdf_sampling():
    def counts(us):
        return listed(np.bincount(np.searchsorted([0.2, 0.5], list(us), "right"), minlength=3))

    text = golden("03")
    assert f"SimpleRNG(2024): {counts(islice(xorshift(2024 ^ GOLDEN_BITS), 10_000))}" in text
    assert f"SimpleRNG {counts(next(xorshift(t ^ GOLDEN_BITS)) for t in range(10_000))}" in text
    assert f"SplitMixRNG {counts(next(xorshift(splitmix(t))) for t in range(10_000))}" in text


def test_csv_rows():
    text = golden("04")
    for contents in ("1,2\n3,4\n5,6\n", "1,2\n3,4\n5,6", "", "\n"):
        shown, newlines = contents.replace("\n", "\\n"), contents.count("\n")
        rows = len(contents.splitlines())
        assert f'"{shown}" count_rows_naive = {newlines} count_rows_fixed = {rows}' in text


def test_exact_fills():
    text = golden("05")
    for start in (0, -1):
        steps = {n: np.float32(1 - start) / np.float32(n - 1) for n in range(2, 1001)}
        twice = [
            n for n, step in steps.items() if np.float32(n - 1) * step + np.float32(start) != 1
        ]
        exact = {n: (n - 1) * Fraction(float(step)) + start for n, step in steps.items()}
        fused = [n for n, value in exact.items() if np.float32(float(value)) != 1]
        assert f"{start}, 1] float, two roundings {len(twice)}, first at n = {twice[0]}:" in text
        assert f"{start}, 1] float, fused {len(fused)}, first at n = {fused[0]}:" in text


def test_lab_06():
    text = golden("06")
    published = ["6627e8d5 e169c58d bc57ac4c 9b00dbd8", "408f276d 41c83b0e a20bc7c6 6d5451fd"]
    published += ["d16cfe09 94fdcceb 5001e420 24126ea1", "9ceaf053 77f5493b 12bf50ad 5742b3d7"]
    for answer in (*published, "1955073260", "6457827717110365317, 3203168211198807973"):
        assert answer in text
    for label, path, n, times in (
        ("", 42, 10_000, 6),
        ("rng again", 7, 5, 1),
        ("rng.substream(1)", "7/1", 5, 1),
        ("no generator", 0, 5, 1),
    ):
        u = (words(path, "uniform", 32, [0, 1, n - 1]) >> 8) / 2**24
        assert text.count("{} {:.6f} {:.6f} ... {:.6f}".format(label, *u)) == times
    assert f"k) {len({seed + k for seed in range(32) for k in range(32)})} different" in text


def test_lab_07():
    text, n = golden("07"), 20_000
    z = normal(7, "normal", 32, range(n))[0].astype(float)
    ks = stats.kstest(z, "norm").statistic * n**0.5
    assert f"{z.mean():.3f} ( 0.000) {z.var(ddof=1):.3f} ( 1.000) KS {ks:.2f}" in text
    assert f"6 {np.count_nonzero((z >= 0) & (z < 0.5))} #" in text
    faces = np.bincount((words(7, "uniform_int", 32, range(n)) * 6 >> 32).astype(int))
    assert f"chi-square(5) {stats.chisquare(faces).statistic:.2f}" in text
    factor = np.linalg.cholesky([[0.19, -0.13], [-0.13, 0.19]])
    for variance in (factor.T @ factor).diagonal():
        assert f"tending to {variance:.3f}" in text
    low = 2**32 - 3 * 10**9
    assert f"modulo {2 * low / 2**32:.1%}, uniform_int {low / 3e9:.1%}" in text


def test_lab_08():
    text = golden("08")
    assert " ".join(map(str, np.cumsum([3, 1, 4, 1, 5, 9, 2, 6]))) in text
    sums = np.cumsum(1 + np.arange(1024) % 4)
    targets = [
        word * int(sums[-1]) >> 64 for word in words(8, "categorical", 64, range(2000)).tolist()
    ]
    assert listed(np.bincount(np.searchsorted(sums, targets, "right") % 4)) in text
    orders = Counter(tuple(permutation(f"8/{k}", 3, i) for i in range(2)) for k in range(1200))
    assert f"length 3: each order {min(orders.values())} to {max(orders.values())} times" in text


def test_lab_09():
    text = golden("09")
    for column in ([1250.5, 980, -3.25], [float(np.float32(0.1)), 1500]):
        x = np.array(column)
        assert f"{len(x)} {x.min():.6g} {x.max():.6g} {x.mean():.6g} {x.sum():.15g}" in text
    rows = ["id,note\r\n", '1,"two\nlines"\r\n', "2,plain\r"]
    assert f"start at bytes {' '.join(map(str, np.cumsum([0, *map(len, rows)])))}" in text


def test_lab_10():
    text = golden("10")
    for label, name, given in (
        ("GBM", "gbm", (1, 0.05, 0.2)),
        ("Ornstein-Uhlenbeck", "ou", (2, 1, 1, 0.5)),
    ):
        ends = reference(Ask(name, steps=32, paths=1000, seed=10, given=given))[32::33]
        assert re.search(rf"{label} {ends.mean():.3f} \( \S+ {ends.var(ddof=1):.4f}", text)
    printed = re.search(r"FloatOnly ([\d., ]+) a budget", text)[1].split(", ")
    path = reference(Ask("gbm", steps=4, paths=1, seed=10, given=(100, 0.05, 0.2)))
    assert np.allclose(np.array(printed, float), path, rtol=1e-6)


def test_lab_11():
    text = golden("11")
    for k in (1, 2, 10, 65536):
        assert f"lag {k}: {autocovariance(0.7, k):.8g}" in text
    row = [autocovariance(0.95, min(k, 16 - k)) for k in range(16)]
    for middle in (row[8], 0):
        row[8] = middle
        assert f"least eigenvalue {np.linalg.eigvalsh(circulant(row))[0]:+.5f}" in text
    for hurst in (0.1, 0.9):
        noise = reference(Ask("fgn", steps=60, paths=1, seed=11, given=(hurst,)))
        assert f"H = {hurst} {''.join('+' if x > 0 else '-' for x in noise)}" in text
    sheets = reference(Ask("sheet", steps=2, paths=1000, seed=11, given=(0.3, 0.8, 3, 1)))
    assert text.endswith(f"{np.mean(sheets[11::12] ** 2):.2f} ( 1.00)")


def test_lab_12():
    text = golden("12")
    for m, n, k in ((256, 128, 512), (256, 130, 512), (256, 1, 512), (1024, 1024, 1024)):
        tiles = len(range(0, m, 16)) * len(range(0, n, 8)) * len(range(0, k, 16))
        assert f"{tiles} instructions, {100 * m * n * k / tiles / 2048:.4g}% useful" in text
    assert f"{2 * (4096**2 + 2 * 4096) / 2e6:.1f} microseconds, memory-bound" in text
    a, b = (1 + np.arange(512) % period for period in (7, 5))
    assert "starts {} {} {},".format(*(a.reshape(16, 32) @ b.reshape(32, 16))[0]) in text


def test_lab_13():
    text, values = golden("13"), np.array([np.pi, 257, 70_000, 6.1e-5, 6e-8, 1e-8])
    gradients = np.ldexp(1 + np.arange(448) % 16 / 16, np.arange(448) // 16 - 32)
    with np.errstate(over="ignore"):
        assert "FP16 " + " ".join(f"{x:.6g}" for x in values.astype(np.float16).tolist()) in text
        for power in (0, 8, 16, 24):
            kept = (gradients * 2**power).astype(np.float16).astype(float) / 2**power
            counts = (sum(kept == 0), sum(np.isinf(kept)), sum(kept == gradients))
            assert "2^{} {} become 0, {} overflow, {} are exact".format(power, *counts) in text
    assert f"K = 4096 {np.ones(4096, np.float16).cumsum()[-1]:.0f} 4096 4096" in text
    assert f"131072, in INT32 {np.full(131_072, 128**2).sum(dtype=np.int32)}" in text


def test_lab_14():
    text, a, b = golden("14"), np.array([[1, 2], [3, 4]]), np.array([[5, 6], [7, 8]])
    for c in (a @ b, a @ b.T):
        assert text.count("[{} {}; {} {}]".format(*c.flat)) == 2
    row, column = (
        ((words(f"14/{k}", "uniform", 32, range(n * 90))[-90:] >> 8) / 2**23 - 1).astype(np.float16)
        for k, n in ((0, 130), (1, 100))
    )
    assert text.count(f"the last {row.astype(float) @ column.astype(float):.2f}") == 6
