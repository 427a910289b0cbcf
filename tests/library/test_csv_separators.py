"""Whatever the separator, the decimal mark and the labels, the numbers are right or refused."""

import csv
import io
import random

import numpy as np
import pytest
from files import read, refusal, try_reading

LABELS = [
    lambda rng: rng.choice(["Nord", "Ost", "Süd"]),
    lambda rng: f"{rng.randint(1, 28):02}.03.2024",
    lambda rng: f"2024-03-{rng.randint(10, 28)} {rng.randint(10, 23)}:30",
    lambda rng: f"{rng.randint(1, 28)} Jan 2024",
    lambda rng: f"A{rng.randrange(99)}",
    lambda rng: f"run {rng.randrange(99)}",
    lambda rng: f"Gate {rng.randrange(9)} North",
    lambda rng: rng.choice(["Rome", "New York", "Rio de Janeiro"]),
    lambda rng: rng.choice(["Meier, Eva", "Roth, Jan"]),
    lambda rng: rng.choice(["red;blue", "big;old", "up|down"]),
    lambda rng: f"{rng.randrange(99)},5 kg",
]
NUMBERS = [
    lambda rng: str(rng.randrange(-99, 999)),
    lambda rng: f"{rng.uniform(0, 99):.2f}",
    lambda rng: f"{rng.uniform(-9, 9):.1f}",
    lambda rng: rng.choice(["7", "21.5", "19.25", "0.0625"]),
    lambda rng: f"{rng.uniform(1e3, 1e7):,.2f}",
    lambda rng: f"{rng.uniform(-1, 1):.4e}",
]
NAMES = ["Ort", "Wert", "time (s)", "mass in kg", "Preis, netto"]
OPTIONS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "|", " ": "blanks"}


def random_table(rng):
    """A table's text, its separator, and its numbers."""
    separator = rng.choice(list(OPTIONS))
    marks = str.maketrans(",.", rng.choice([",.", ".,"]))
    columns = rng.choices(NUMBERS, k=rng.randint(1, 3))
    columns += rng.choices(LABELS, k=rng.randint(len(columns) == 1, 4))
    rng.shuffle(columns)
    rows, values = [], []
    for _ in range(rng.choice([2, 3, 5, 30])):
        cells = [(column(rng), column in NUMBERS) for column in columns]
        rows.append([cell.translate(marks) if is_number else cell for cell, is_number in cells])
        values.append([float(cell.replace(",", "")) for cell, is_number in cells if is_number])
    if rng.random() < 0.6:
        rows.insert(0, rng.choices(NAMES, k=len(columns)))
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue(), separator, values


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_labels_and_numbers_is_right_or_ambiguous(seed):
    rng, refused = random.Random(seed), 0
    for text, separator, values in (random_table(rng) for _ in range(250)):
        done = try_reading(text)
        if done.returncode != 0:
            assert "say which" in done.stderr, (text, done.stderr)
            assert "--separator" in done.stderr, (text, done.stderr)
            refused += 1
            done = read(text, "--separator", OPTIONS[separator])
        np.testing.assert_array_equal(done.values, values, err_msg=f"{text}\n{done.stdout}")
    assert refused < 12


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tag;Stadt;Grad\n1.5.2024;Ulm;11,5\n2.5.2024;Hof;9,25\n", [[11.5], [9.25]]),
        ("Wetter, Mai\na;Ulm;11,5\nb;Hof;9,25\n", [[11.5], [9.25]]),
        ("11,5\tUlm\ta\n9,25\tHof\tb\n", [[11.5], [9.25]]),
        ("Stadt Grad\nUlm 11,5\nHof 9,25\n", [[11.5], [9.25]]),
        ("name,count\nrun 11,5\nrun 9,25\n", [[5], [25]]),
        ("run 11,5\ncontrol,25\n", [[5], [25]]),
        ("1 Jan 2024,a,b,5\n2 Jan 2024,a,b,6\n", [[5], [6]]),
        ("codes,count\n1;2;3,5\n4;5,7\n", [[5], [7]]),
        ("1,\t2\n3,\t4\n", [[1, 2], [3, 4]]),
        ("a b,\n1 101,\n5 16,\n2 11,\n", [[1, 101], [5, 16], [2, 11]]),
        ("1 2\t3\n4 5\t6\n", [[1, 2, 3], [4, 5, 6]]),
        ("x\n1 234,05\n2 345,5\n", [[1234.05], [2345.5]]),
        ('Results\n"6,7",71\n"5,8",953\n', [[6.7, 71], [5.8, 953]]),
    ],
)
def test_the_separator_is_found(text, expected):
    assert read(text).values.tolist() == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ulm 11,5\nHof 9,25\n", "commas (--separator comma), or by blanks (--separator blanks)"),
        ("tags,n\na;11,5\nb;9,25\n", "or by semicolons (--separator semicolon)"),
        # Each of these is even if it is cut at its commas.
        ("a;b;1,5\na;2,5\na;b;3,5\n", "this row has 2 fields, but the table has 3"),
        ("Masse;Ort\n21,5 kg;Ulm\n19,5 kg;Hof\n", "no rows of numbers"),
    ],
)
def test_no_number_is_made_from_half_of_one(text, words):
    assert words in refusal(text)
