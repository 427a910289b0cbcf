"""The factories against NumPy, computed in double and then cast."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st
from support import PROGRAMS, examples, warpbook

TYPES = ["float32", "float64", "int32", "int64"]
INT64_MIN, INT64_MAX = -(2**63), 2**63 - 1


def call(device, folder, calls):
    """Gives an array, or an error message, for each (type, factory, arguments...)."""
    (folder / "calls").write_text("".join(" ".join(map(str, line)) + "\n" for line in calls))
    done = warpbook("run", "--device", device, PROGRAMS / "factories.cu", "--", folder / "calls")
    assert done.returncode == 0, done.stderr
    answers = []
    for (dtype, *_), line in zip(calls, done.stdout.splitlines(), strict=True):
        shape, bar, values = line.partition("|")
        lengths = [int(length) for length in shape.strip("(,)").split(",") if bar and length]
        parse = int if dtype.startswith("int") else float
        numbers = [parse(value) for value in values.split()]
        answers.append(np.array(numbers, dtype).reshape(lengths) if bar else line)
    return answers


def assert_all_match(device, folder, cases):
    calls = [arguments for arguments, _ in cases]
    for (arguments, expected), actual in zip(cases, call(device, folder, calls), strict=True):
        assert not isinstance(actual, str), (arguments, actual)
        wanted = np.asarray(expected).astype(arguments[0])
        np.testing.assert_array_equal(actual, wanted, strict=True, err_msg=str(arguments))


BOUNDS = st.floats(-1e9, 1e9)
LENGTHS = st.integers(0, 70) | st.sampled_from([255, 1025, 2047, 2048, 2053, 4100])


def test_constant_fills(device, tmp_path):
    shapes = [(), (0,), (1,), (7,), (3, 0, 2), (2, 3, 5), (2049,), (4099,)]
    cases = []
    for dtype in TYPES:
        value = -7 if dtype.startswith("int") else 0.1
        for shape in shapes:
            cases.append(((dtype, "zeros", *shape), np.zeros(shape)))
            cases.append(((dtype, "ones", *shape), np.ones(shape)))
            cases.append(((dtype, "full", value, *shape), np.full(shape, value)))
    cases.append((("int64", "full", INT64_MAX, 2), np.full(2, INT64_MAX)))
    cases.append((("float32", "full", "nan", 2), np.full(2, np.nan)))
    assert_all_match(device, tmp_path, cases)


def test_real_arange(device, tmp_path):
    steps = st.floats(1e-4, 1e4) | st.floats(-1e4, -1e-4)
    cases = [((dtype, "count_to", 5), np.arange(5)) for dtype in TYPES]
    for dtype, start, step, steps_taken in examples(
        st.tuples(st.sampled_from(TYPES[:2]), BOUNDS, steps, LENGTHS | st.floats(-3, 300))
    ):
        stop = start + step * steps_taken
        cases.append(((dtype, "arange", start, stop, step), np.arange(start, stop, step)))
    assert_all_match(device, tmp_path, cases)


@pytest.mark.parametrize("dtype", TYPES[2:])
def test_integer_arange_is_pythons_range(device, tmp_path, dtype):
    values = st.integers(int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))
    cases = []
    for start, stop, parts, flip in examples(
        st.tuples(values, values, st.integers(2, 99), st.booleans())
    ):
        step = max(min((stop - start) // parts, INT64_MAX), -INT64_MAX) or 1
        step = -step if flip else step
        cases.append(
            ((dtype, "arange", start, stop, step), np.array(range(start, stop, step), dtype))
        )
    assert_all_match(device, tmp_path, cases)


def test_linspace(device, tmp_path):
    cases = []
    for dtype, start, stop, count, endpoint in examples(
        st.tuples(st.sampled_from(TYPES), BOUNDS, BOUNDS, LENGTHS, st.booleans()), 300
    ):
        values = np.linspace(start, stop, count, endpoint=endpoint)
        factory = "linspace" if endpoint else "linspace_open"
        cases.append(
            ((dtype, factory, start, stop, count), np.floor(values) if "int" in dtype else values)
        )
    assert_all_match(device, tmp_path, cases)


def test_linspace_of_integers_that_no_double_holds_is_exact(device, tmp_path):
    wide = st.integers(INT64_MIN, INT64_MAX)
    odd = (st.integers(2**53, INT64_MAX) | st.integers(INT64_MIN, -(2**53) - 2)).map(
        lambda x: x | 1
    )
    chosen = [
        (1_700_000_000_000_000_001, 1_700_000_000_000_000_009, 5, True),
        (0, 2**53 + 3, 2, True),
        (INT64_MIN, INT64_MAX, 7, True),
        (INT64_MAX, INT64_MIN, 7, False),
        (INT64_MAX, 0, 1, True),
    ]
    bounds = st.tuples(odd, wide, LENGTHS, st.booleans())
    swapped = st.tuples(wide, odd, LENGTHS, st.booleans())
    cases = []
    for start, stop, count, endpoint in chosen + examples(bounds | swapped, 60):
        gaps = max(1, count - endpoint)
        values = np.array([start + (stop - start) * i // gaps for i in range(count)], np.int64)
        factory = "linspace" if endpoint else "linspace_open"
        cases.append((("int64", factory, start, stop, count), values))
    cases.append((("int64", "linspace", -0.5, INT64_MAX, 2), [-1, INT64_MAX]))
    # Where doubles hold both bounds, the values are NumPy's.
    cases.append((("int64", "linspace", 0, 10**18, 7), np.linspace(0, 10**18, 7)))
    assert_all_match(device, tmp_path, cases)


def test_eye(device, tmp_path):
    sides = st.integers(0, 9) | st.integers(0, 70)
    cases = [((dtype, "identity", 4), np.eye(4)) for dtype in TYPES]
    for dtype, rows, columns, offset in examples(
        st.tuples(st.sampled_from(TYPES), sides, sides, st.integers(-9, 9) | st.integers(-80, 80))
    ):
        cases.append(((dtype, "eye", rows, columns, offset), np.eye(rows, columns, offset)))
    assert_all_match(device, tmp_path, cases)


def test_a_fill_at_any_alignment_stays_inside_its_buffer(device, tmp_path):
    cases = [
        ((dtype, "window", offset, count), np.r_[[-1] * offset, 0:count, [-1] * 8])
        for dtype in TYPES
        for offset in range(5)
        for count in (*range(10), 2047, 2051)
    ]
    assert_all_match(device, tmp_path, cases)


def test_inputs_that_broke_other_libraries(device, tmp_path):
    big, stop = 9007199254740993, 99.78730976641236
    tall = 65535 * 8 + 3  # more rows than 65,535 blocks of 8 rows could cover
    cases = [
        (("float32", "arange", -4, 4, 0.01), np.arange(-4, 4, 0.01)[:800]),
        (("int64", "arange", 0, -big - 1, -big), [0, -big]),
        (("int64", "arange", INT64_MIN, INT64_MAX, INT64_MAX), [INT64_MIN, -1, INT64_MAX - 1]),
        (("int64", "arange", INT64_MAX, INT64_MIN, INT64_MIN), [INT64_MAX, -1]),
        (("int32", "arange", 2**31 - 2, 2**31, 1), [2**31 - 2, 2**31 - 1]),
        (("float64", "arange", -1e308, 1.5e308, 1e308), [-1e308, 0, 1e308]),
        (("float64", "arange", 0, 1e-300, 1e300), [0]),
        (("float64", "linspace", 0, stop, 100), np.r_[np.linspace(0, stop, 100)[:99], stop]),
        (("float64", "linspace", -1e308, 1e308, 3), [-1e308, 0, 1e308]),
        (("float64", "linspace", 0, 5e-324 * 3, 9), np.linspace(0, 5e-324 * 3, 9)),
        (("float32", "linspace", 3, 7, 1), [3]),
        (("float32", "eye", 1, 1, INT64_MIN), [[0]]),
        (("float32", "eye", 1, 1, INT64_MAX), [[0]]),
        (("float32", "eye", 0, 2**40, 3), np.zeros((0, 2**40))),
        (("int32", "eye", tall, 1, 1 - tall), np.eye(tall, 1, 1 - tall)),
    ]
    assert len(cases[0][1]) == 800
    assert_all_match(device, tmp_path, cases)


def test_a_bad_argument_is_named(device, tmp_path):
    cases = {
        ("float32", "arange", 0, 1, 0): "arange: step is zero",
        ("int32", "arange", 0, 1, 0): "arange: step is zero",
        ("float64", "arange", math.nan, 1, 1): "arange: start (nan) is not finite",
        ("float64", "arange", 0, math.inf, 1): "arange: stop (inf) is not finite",
        ("int64", "arange", 0, math.nan, 1): "arange: stop (nan) is not a whole number",
        ("int32", "arange", 0, 5, 0.5): "arange: step (0.5) is not a whole number",
        ("int32", "arange", 0, 2**40, 2**39): "the last value before stop (549755813888) does not",
        ("float32", "arange", 0, 1e300, 1e-300): "the length overflows",
        ("int64", "arange", INT64_MIN, INT64_MAX, 1): "the length overflows",
        ("float32", "linspace", 0, 1, -1): "linspace: count is negative",
        ("float32", "linspace", 0, math.nan, 3): "linspace: stop (nan) is not finite",
        ("int32", "linspace", 0, 3e9, 3): "linspace: stop (3e+09) does not fit in 32 bits",
        ("int64", "linspace", 0, 1e19, 3): "linspace: stop (1e+19) does not fit in 64 bits",
        ("int64", "linspace", math.nan, 1, 3): "linspace: start (nan) is not finite",
        ("int32", "full", 2.5, 3): "full: value (2.5) is not a whole number",
        ("float32", "eye", -1, 2, 0): "eye: rows is negative",
        ("float32", "eye", 2**32, 2**32, 0): "its size overflows",
        ("float32", "zeros", 3, -2): "shape (3, -2) has a negative length",
        ("float64", "zeros", 2**61): "its size overflows",
        ("float32", "zeros", 2**45): "bytes for a tensor of shape (35184372088832,) failed: out of",
    }
    for message, answer in zip(cases.values(), call(device, tmp_path, list(cases)), strict=True):
        assert message in str(answer)


@pytest.mark.gpu
def test_fills_of_more_than_four_billion_elements():
    done = warpbook("run", "--device", "gpu", PROGRAMS / "huge_fills.cu")
    if "out of memory" in done.stderr:
        pytest.skip("needs a GPU with 18 GB free")
    assert done.stdout.splitlines() == [
        "full: 0 wrong, last 7",
        "arange: 0 wrong, last 4",
        "linspace: 0 wrong, last 4",
        "eye: 0 wrong, last 0",
    ], done.stderr
