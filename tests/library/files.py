"""Drives the file readers and writers, through tests/library/programs/convert.cpp."""

import tempfile
from pathlib import Path

import numpy as np
from support import host_program, run


def convert(source, target, *options, dtype="float64", before=(), **environment):
    program = host_program("convert.cpp", "c++", "-O1", "-D_GLIBCXX_ASSERTIONS")
    return run(*before, program, dtype, source, "--out", target, *options, **environment)


def try_reading(data, *options, name="data.csv", **more):
    """The finished process, with what was read as `values`, and the column names as `names`."""
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, name), Path(scratch, "out.npy")
        source.write_bytes(data.encode() if isinstance(data, str) else data)
        done = convert(source, target, *options, **more)
        assert target.exists() == (done.returncode == 0), done.stderr
        done.values = np.load(target) if target.exists() else None
    done.names = [line[6:] for line in done.stdout.split("\n") if line.startswith("name: ")]
    return done


def read(data, *options, **more):
    done = try_reading(data, *options, **more)
    assert done.returncode == 0, (data[:300], done.stderr)
    return done


def refusal(data, *options, **more):
    done = try_reading(data, *options, **more)
    assert done.returncode == 1, (done.values, done.stdout)
    return done.stderr


def assert_same_bits(actual, expected):
    """Any NaN matches any other, as text cannot tell them apart."""
    np.testing.assert_array_equal(actual, expected, strict=True)
    assert (np.signbit(actual) == np.signbit(expected))[actual == expected].all()
