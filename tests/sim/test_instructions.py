"""Each PTX instruction against what an H100 made of the same inputs."""

import math

import pytest

from tools.instruction_values import (
    KEPT_ROWS,
    all_forms,
    as_real,
    column,
    recorded,
    results_of_all,
    summary,
)


def is_within_error(form, ours, theirs):
    ours, theirs = (as_real(form.kinds[0], int(bits, 16)) for bits in (ours, theirs))
    relative, absolute = form.error
    both_nan = math.isnan(ours) and math.isnan(theirs)
    return both_nan or math.isclose(ours, theirs, rel_tol=relative, abs_tol=absolute)


def differences(results):
    expected = recorded()
    for form, values in results.items():
        found = summary(form, values)
        if not form.error:
            yield from [form.text] * (found != expected[form.text])
            continue
        for row, ours, theirs in zip(
            KEPT_ROWS, found.split(), expected[form.text].split(), strict=True
        ):
            if not is_within_error(form, ours, theirs):
                yield f"{form.text}: {column(form.kinds[1], 0)[row]:x} gives {ours}, not {theirs}"


def test_every_form_is_recorded():
    assert set(recorded()) == {form.text for form in all_forms()}


@pytest.mark.nvcc
def test_each_form_gives_the_gpus_values():
    assert list(differences(results_of_all("--engine=ptx"))) == []


@pytest.mark.gpu
def test_the_recorded_values_are_the_gpus():
    assert list(differences(results_of_all("--device=gpu"))) == []
