"""CSV as people save it."""

import csv
import io
import itertools
import random
from math import inf, nan

import numpy as np
import pytest
from library.files import assert_same_bits, read, refusal

SQUARE = [[1, 2], [3, 4]]
TABLE = [[1.75, -1234.5, 3], [nan, 68.125, 12000], [2.5, 1e-05, 7], [0.25, 70, nan]]


def saved(rng):
    """TABLE, in one of millions of ways."""
    separator, line_end = rng.choice(",;\t "), rng.choice(["\n", "\r\n", "\r"])
    has_comma, has_thousands, has_header, has_labels = (rng.random() < 0.5 for _ in range(4))
    missing = rng.choice(
        ["NA", "NaN", "?", "***", "#N/A", "n/a", "NULL", *[""] * (separator != " ")]
    )

    def cell(x):
        text = missing if np.isnan(x) else format(x, "," if has_thousands else "")
        return text.translate(str.maketrans(",.", ".,")) if has_comma and not np.isnan(x) else text

    labels = ["Zoë", f"a{separator}b", 'two\n"lines"', "run 7"]
    rows = [
        [label] * has_labels + [cell(x) for x in row]
        for label, row in zip(labels, TABLE, strict=True)
    ]
    if has_header:
        rows.insert(0, ["name"] * has_labels + ["Höhe (m)", "mass", "count"])
    if separator != " " and rng.random() < 0.3:
        rows = [[*row, ""] for row in rows]
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n\0").writerows(rows)
    lines = text.getvalue().split("\n\0")[:-1]
    for extra in ("", "  ", "# a comment, 1, 2", separator * 2):
        if rng.random() < 0.3:
            lines.insert(rng.randrange(len(lines) + 1), extra)
    if rng.random() < 0.4:
        lines.insert(
            0, "Results of the run on Monday" + separator * 3 * has_header * rng.randrange(2)
        )
    if rng.random() < 0.2:
        lines.insert(0, f"sep={separator}")
    whole = line_end.join(lines) + line_end * rng.randrange(3)
    encoding = rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
    return whole.encode(encoding), has_header


@pytest.mark.parametrize("seed", range(4))
def test_one_table_saved_in_every_way(seed):
    rng = random.Random(seed)
    for data, has_header in (saved(rng) for _ in range(250)):
        done = read(data)
        np.testing.assert_array_equal(done.values, TABLE, err_msg=f"{data}\n{done.stdout}")
        assert done.names == ["Höhe (m)", "mass", "count"] * has_header, data


@pytest.mark.parametrize(
    ("text", "options", "expected", "words"),
    [
        ("\ufeff1,2", "", [[1, 2]], "there is no header"),
        ("7", "", [[7]], "a single line"),
        (" 1   2\n 3\t4 \n", "", SQUARE, "separated by blanks"),
        ("1|2\n3|4\n\x1a", "", SQUARE, '"|"'),
        ("a, b\n1, 2\n3 , 4", "", SQUARE, "none at the very end"),
        ("```csv\na,b\n1,2\n3,4\n```\n", "", SQUARE, "2 comment lines"),
        ("1,2,\n3,4\n", "", SQUARE, "end of each row"),
        ("NA,2\n3,4\n", "", [[nan, 2], [3, 4]], "1 missing value"),
        ("#N/A,?\n3,4\n", "", [[nan, nan], [3, 4]], "2 missing values"),
        (",2\n3,\n", "", [[nan, 2], [3, nan]], "no header"),
        ("NaN,NaN\n", "", [[nan, nan]], "no header"),
        ("a,b,c\n1,2,\n3,4,\n", "", [[1, 2, nan], [3, 4, nan]], "name: c"),
        ('x\n1\n""\n\n2\n', "", [[1], [nan], [2]], "1 blank row"),
        ("inf,-Infinity\n1e-999,\u22125\n", "", [[inf, -inf], [0, -5]], ""),
        ("1.5D+02;1'000\n1\u00a0000.5;2 000\n", "", [[150, 1000], [1000.5, 2000]], ""),
        ("(1.5),2\n3,4-\n", "", [[-1.5, 2], [3, -4]], "as negative"),
        ("a,b,c d;5,1,2\na,b,c,3,4\n", "", SQUARE, "separated by commas"),
        ("a,b,<i> 5 </i>,1,2\na,b,c,3,4\n", "", SQUARE, "separated by commas"),
        ("run 1\t1\t2\nrun 2\t3\t4\n", "", SQUARE, "separated by tabs"),
        # Headers, titles and footers
        (
            "2,5,setosa,versicolor,virginica\n" + "1,2,3,4,5\n" * 2,
            "",
            [[1, 2, 3, 4, 5]] * 2,
            "header",
        ),
        ("Rate,50\nGroup,\nt,v\ns,mV\n1,2\n3,4\n", "", SQUARE, "line 3 is the header"),
        ("n,a,b\n,-,-\nx,1,2\ny,3,4\n", "", SQUARE, "skipped line 2"),
        ("Run 3 of May\ntime (s) volts\n1 2\n3 4\n", "", SQUARE, "skipped line 1"),
        ("Title\nweight in kg\n1.5\n", "", [[1.5]], "name: weight in kg"),
        ('"","a","b"\n"1",1,2\n"2",3,4\n', "", SQUARE, "the row names"),
        ('"a" "b"\n"1" 1 2\n"2" 3 4\n', "", SQUARE, "the row names"),
        (",0,1\n0,1,2\n1,3,4\n", "", SQUARE, "the row names"),
        ('"2019","2020"\n1,2\n3,4\n', "", SQUARE, "name: 2019"),
        ("2019,2020\n1.5,2\n", "", [[2019, 2020], [1.5, 2]], "--header yes or no"),
        ("q,a,b\n1974Q1,1,2\n1974Q2,3,4\n", "", SQUARE, 'column 1, "q"'),
        ("2024-01-01 10:00,1,2\n2024-01-02 11:00,3,4\n", "", SQUARE, "left out column 1"),
        ("n,a,b\nx,1,2\ny,3,4\nTotal,4,6\n", "", SQUARE, "--skip-last 0"),
        ("Model,DS1\nPoints,3\n\nt,v\n" + "1,2\n" * 3, "", [[1, 2]] * 3, "line 4 is the header"),
        ("a,b\n---\n1,2\n3,4\n", "", SQUARE, "skipped line 2"),
        (",2019,2020\nA,1,2\nB,3,4\n", "", SQUARE, "name: 2019"),
        ("Land,2019,Total\nA,1,2\nB,3,4\n", "--header yes", SQUARE, "name: Total"),
        ("id,2019,2020\n7,1,2\n", "", [[7, 1, 2]], "name: id"),
        ("n,400,450,500\nA,1,5,2\n", "", [[400, 450, 500], [1, 5, 2]], "may be a header"),
        ("x,y\n1,1,2\n2,3,4\n", "", SQUARE, "the row names"),
        ("A,\nB,3\n", "", [[nan], [3]], ""),
        ("a;b\n#WERT!;2\n#N/D;4\n", "", [[nan, 2], [nan, 4]], ""),
        ("c,v\n#f00,1\nred,2\n", "--comment #", [[2]], "1 comment line"),
        # Two readings
        ("0,05\n1,25\n", "", [[0.05], [1.25]], "read as one"),
        ("1.234\t2\n", "", [[1.234, 2]], "--decimal"),
        ("1,234\n5,678\n", "", [[1, 234], [5, 678]], "--decimal"),
        ("1,234\n5,678\n", "--decimal comma", [[1.234], [5.678]], ""),
        ("1,234\n5,678\n", "--separator none --decimal point", [[1234], [5678]], ""),
        ("1,234\n5,678\n", "--shape 2x1 --decimal point", [[1234], [5678]], ""),
        ("1,234;5\n", "", [[1.234, 5]], "--decimal"),
        ("1.234;5\n", "", [[1.234, 5]], "--decimal"),
        ("1.234;5,5\n", "", [[1234, 5.5]], "separates thousands"),
        ("x\n1,5\n2\n", "", [[1.5], [2]], "read as one"),
        ("x\n1,5\n2,05\n", "", [[1.5], [2.05]], "read as one"),
        ('x\n"1,5"\n', "", [[1.5]], ""),
        # Stated
        ("2019,2020\n1,2\n3,4\n", "--header yes", SQUARE, "line 1 is the header"),
        ("9,9\n1,2\n3,4\nSource: us\n\n", "--skip-lines 1 --skip-last 1", SQUARE, "first 1 line"),
        ("9:1:2\n9:3:4\n", "--separator : --leave-out 1", SQUARE, "left out column 1"),
        (",a\n1,2\n3,4\n", "--leave-out none", SQUARE, ""),
        ("1,-999\n3,gone\n", "--missing -999 --missing gone", [[1, nan], [3, nan]], ""),
        ("#1,1,2\n#2,3,4\n", "--comment none", SQUARE, ""),
        ("1,2\n% 5,6\n3,4\n", "--comment % --shape 2x2", SQUARE, "1 comment line"),
        ("\u00c3\u00a9\n1\n", "--encoding windows-1252", [[1]], "name: Ãƒ"),
    ],
)
def test_is_read(text, options, expected, words):
    done = read(text, *options.split())
    np.testing.assert_array_equal(done.values, np.array(expected, float), strict=True)
    assert words in done.stdout


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_numbers_are_decimal_and_correctly_rounded(dtype):
    cells = ["0.00000000000001953", "-9e-06", "1.00E+15", "+3", "-.19", "02208", "5.", "1e-45"]
    expected = np.array([list(map(float, cells))], dtype)
    for text in (",".join(cells) + "\n", ";".join(cells).replace(".", ",")):
        assert_same_bits(read(text, dtype=dtype).values, expected)
    # Just above halfway between two floats: by way of a double it would round down.
    assert read("1.0000000596046447753906251", dtype="float32").values > 1


@pytest.mark.parametrize(
    ("data", "options", "place", "words"),
    [
        ("", "", (1, 1), "the file is empty"),
        ("\n , \n", "", (2, 1), "no rows of numbers"),
        ("a,b\n", "", (1, 1), "no rows of numbers"),
        (bytes(range(256)), "", (1, 1), "binary"),
        (b"PK\3\4 1,2", "", (1, 1), "save it as CSV"),
        ("1,2\n3,4".encode("utf-16")[:-1], "", (2, 1), "cut off"),
        ("1,2,3\r\n4,5\r\n6,7,8\r\n", "", (2, 3), "has 2 fields, but the table has 3"),
        ("1,2\r3,4,5\r6,7\r", "", (2, 3), "has 3 fields"),
        ("1,2\n3,4,5\n6,7,8\n", "", (1, 3), "has 2 fields"),
        ("1,2\n3\n", "", (2, 2), "--decimal"),
        ("a,b,c\n1,2\n3,4\n", "", (2, 3), "line 1 has 3 names"),
        ("a,b\n1,2,3\n", "", (2, 3), "line 1 has 2 names"),
        ("n,a,b\nx,1\ny,3,4\nz,5,6\n", "", (2, 3), "has 2 fields"),
        ("1,2,3\n4,5,6\n7,8", "", (3, 3), "cut short"),
        ("a,b\n1,2\n3,oops\n", "", (3, 2), '"oops" under "b" is not a number'),
        ("a,b\n1,oops\n3,4\n", "", (2, 2), "oops"),
        ("n,a\nx,oops\ny,4\n", "", (2, 2), "oops"),
        ("1,oops,3\n4,5,6\n", "", (1, 2), "--header"),
        ("x\n1\nab\ncd\n", "", (3, 1), '"ab"'),
        ("1.2.3\n4\n", "", (1, 1), "1.2.3"),
        *(
            (f"a,b\n{row}\n3,4\n5,6\n", "", (2, 2), "")
            for row in ("NA,2.5x", ",oops", "1;2", "oops")
        ),
        ("a;b\n1,5x;2,5x\n1,5;2\n", "", (2, 1), "1,5x"),
        *((f"x\n{bad}\n2\n3\n", "", (2, 1), bad) for bad in ("1.5x", "oops", "about 1.5")),
        ("1;2.5\n3,4.5\n5,6.5\n", "", (1, 2), "has 1 field"),
        ("a,b\n1,2\n3,4\0\0\0\0", "", (3, 2), "not a number"),
        ("t,v\n0,1\n1,2\nEND\n", "", (4, 2), "--skip-last"),
        ("c,v\n#f00,1\nred,2\n", "", (2, 1), "--comment none"),
        ("Umsatz\n1 234\n12 345\n", "", (2, 1), "--separator none"),
        ("1,2\na,b\n3,4\n", "", (2, 1), '"a"'),
        ("1,2\n#####,4\n", "", (2, 1), "#####"),
        *(
            (f"1;2\n3;{bad}\n", "", (2, 2), "not a number")
            for bad in ("0x10", "1e", "+-3", "4 5", "12%")
        ),
        ("1.5;2.5\n3,5;4\n", "", (2, 1), "have a decimal point"),
        ("1,2\n" * 2000 + '3,"1,234"\n', "", (2001, 2), "--decimal"),
        ("1,2\n3,1e999\n", "", (2, 2), "too large for a double"),
        ('a,b\n1,"2\n3,4\n', "", (2, 2), "never closed"),
        ('n,a\n"x",1\n"y,2\n"z",3\n', "", (3, 1), "never closed"),
        ('"a"\t"b"\n1,234\t5\n', "", (2, 1), "--decimal comma or point"),
        ("x\n1,5\n2,25\n", "", (2, 1), "--separator none"),
        ("a,b\n1,2\n", "--header no", (1, 1), '"a"'),
        ("1,2\n3,4\n", "--shape 3x2", (2, 1), "2 rows of numbers, not 3"),
        ("1;2\n3;4\n", "--shape 2x3", (1, 1), "2 columns of numbers, not 3"),
        ("1,2\n", "--leave-out 3", (1, 1), "no column 3"),
        ("1,2\n" + "3," + "9" * 2**21, "", (2, 2), "limit of 1 MiB"),
        ('1,2\n"' + "3,4\n" * 2**19, "", (2, 1), "limit of 1 MiB"),
        ("x," * 2**21, "--separator comma", (1, 2**20 + 1), "2^20 fields"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_is_refused(data, options, place, words):
    message = refusal(data, *options.split())
    assert "data.csv, line {}, column {}: ".format(*place) in message
    assert words in message


def test_pieces_may_begin_inside_quotes():
    label = '"' + "9,9\r\n" * 150 + '"'
    rows = [f"{label},{i}\r\n" for i in range(6000)]
    assert read("".join(rows)).values.ravel().tolist() == list(range(6000))
    rows[5000] = rows[5900] = f"{label},oops\r\n"
    assert f"line {5001 * 151}, column 2" in refusal("".join(rows))


def test_a_wide_table():
    values = np.arange(3 * 200_000).reshape(3, -1) / 8
    lines = itertools.chain([(f"c{k}" for k in range(200_000))], (map(str, row) for row in values))
    assert_same_bits(read("\n".join(map(",".join, lines))).values, values)


def test_every_character_of_windows_1252():
    """Five of its bytes stand for none."""
    name = bytes(range(0x80, 0x100))
    expected = name.decode("cp1252", "replace").replace("\ufffd", "?")
    done = read(b"x" + name + b",y\n1,2\n")
    assert (done.names, done.values.tolist()) == (["x" + expected, "y"], [[1, 2]])
    assert '"1?2" under "y" is not a number' in refusal(b"x,y\n0,0\n3,1\x812\n")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_half_a_utf16_pair_is_marked_and_never_dropped(encoding):
    def encoded(text):
        return ("\ufeff" + text).encode(encoding, "surrogatepass")

    long_name = "\U0001f600é" * 30_000  # longer than the converter's buffer
    done = read(encoded(f"{long_name},a\ud800b,\udc00\ud800\uffff\n1,2,3\n"))
    assert done.names == [long_name, "a\ufffdb", "\ufffd\ufffd\uffff"]
    assert done.values.tolist() == [[1, 2, 3]]
    for cell in ("4\ud8005", "4\udc005", "4\ud800"):
        assert '"4\ufffd' in refusal(encoded(f"x,y\n1,2\n3,{cell}"))
