"""Oscilloscopes' exports, in their makers' shapes, and files with several tables."""

import itertools
import re

import numpy as np
import pytest
from files import read, refusal, try_reading

WAVE = [[(k - 20) / 4000, (k * 7 % 11 - 4) / 8, (k * 5 % 13 - 6) / 16] for k in range(40)]


def rows(form, settings=(), blank=""):
    """A line for each sample of WAVE. Some makers put a setting at the start of the first lines."""
    starts = [*settings, *[blank] * len(WAVE)]
    return "".join(starts[k] + form.format(*row, k=k) + "\n" for k, row in enumerate(WAVE))


ONE, TWO = np.array(WAVE)[:, :2], np.array(WAVE)
COUNTED = np.c_[range(len(WAVE)), TWO[:, 1:]]
TEKTRONIX = [
    *("Record Length,4.0e+01,,", "Sample Interval,2.5e-04,,", "Trigger Point,20,,", ",,,", ",,,"),
    *("Source,CH1,,", "Vertical Units,V,,", "Vertical Scale,0.5,,", "Firmware Version,FV:v2.1,,"),
]
TEKTRONIX_UNITS = ['"Record Length",40,"Points",', '"Sample Interval",2.5e-4,s,', '"",,,']
SIGLENT = "Record Length,40,,Source,CH1\nSample Interval,0.00025,,Second,Volt\n"

EXPORTS = {
    "Rigol, counted": (
        "X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-5.0e-03,2.5e-04\n" + rows("{k},{1},{2},"),
        COUNTED,
        ["X", "CH1", "CH2"],
    ),
    "Rigol, volts alone": (
        "CH1,CH2,Start,Increment,\nVolt,Volt,-5.0e-03,2.5e-04\n" + rows("{1:e},{2:e},"),
        TWO[:, 1:],
        ["CH1", "CH2"],
    ),
    "Rigol, one channel": (
        "CH1,Start,Increment,\nVolt,-5.0e-03,2.5e-04\n" + rows("{1:e},"),
        ONE[:, 1:],
        ["CH1"],
    ),
    "Rigol, saved again by a spreadsheet": (
        "X,CH1,Start,Increment\nSequence,Volt,-0.005,0.00025\n" + rows("{k},{1},,"),
        COUNTED[:, :2],
        ["X", "CH1"],
    ),
    "Rigol, timed": ("X,CH1,\nSecond,Volt,\n" + rows("{0:e},{1:e},"), ONE, ["X", "CH1"]),
    "Rigol, settings in the header": (
        "Time(s),CH1(V),t0 = -0.005s, tInc = 0.00025,\n" + rows("{0:e},{1:e}"),
        ONE,
        ["Time(s)", "CH1(V)"],
    ),
    "Tektronix, settings beside": (rows("  {0:.6f},   {1:.5f},", TEKTRONIX, ",,,"), ONE, []),
    "Tektronix, settings with units": (rows("{0:e},{1:e}", TEKTRONIX_UNITS, ",,,"), ONE, []),
    "Tektronix, settings above": (
        "Model,MSO2000\nFirmware Version,1.5\n\nPoint Format,Y,\nHorizontal Units,S,\n"
        "Record Length,40,\nGating,0.0% to 100.0%,\nVertical Units,V,V\nVertical Offset,0,0\n"
        "Label,,\nTIME,CH1,CH2\n" + rows("{0:e},{1},{2}"),
        TWO,
        ["TIME", "CH1", "CH2"],
    ),
    "Keysight": (
        "x-axis,1,2\nsecond,Volt,Volt\n" + rows("{0:+E},{1:+E},{2:+E}"),
        TWO,
        ["second", "Volt", "Volt"],
    ),
    "Siglent, settings beside": (
        SIGLENT + rows("{0},{1}", ["Vertical Unit,CH1:V,,"], ",,,"),
        ONE,
        ["Source", "CH1"],
    ),
    "Siglent, settings above": (
        "Record Length,Analog:40\nSample Interval,CH1:0.00025 CH2:0.00025\n"
        "Vertical Units,CH1:V CH2:V,,\nHorizontal Scale,0.001,,\nModel Number,SDS1000,,\n"
        "Source,CH1,CH2\nSecond,Volt,Volt\n" + rows("{0},{1},{2}"),
        TWO,
        ["Source", "CH1", "CH2"],
    ),
    "LeCroy": (
        "LECROYWR1,12345,Waveform\nSegments,1,SegmentSize,40\nSegment,TrigTime,TimeSinceSegment1\n"
        "#1,05-Mar-2024 10:00:00,0\nTime,Ampl\n" + rows("{0},{1}"),
        ONE,
        ["Time", "Ampl"],
    ),
    "Pico": ("Time,Channel A\n(ms),(V)\n\n" + rows("{0},{1}"), ONE, ["Time", "Channel A"]),
    "Rohde & Schwarz": ("in s,C1 in V\n" + rows("{0:E},{1:E}"), ONE, ["in s", "C1 in V"]),
}

# Nothing in these tells the settings from the table for certain.
UNMARKED = {
    "GW Instek, timed": (
        "Format,1.0B,\nMemory Length,40,\nSource,CH1,\nWaveform Data,\n" + rows("{0},{1},"),
        ONE,
    ),
    "Keysight, settings above": (
        "Revision:,0\nType:,interpolation\nPoints:,40\nXInc:,2.5E-4\nXUnits:,second\n"
        "Date:,5 MAR 2024\nTime:,10:00:00\nData:,\n" + rows("{0},{1}"),
        ONE,
    ),
    "Yokogawa": (
        '"Header Size",5,\n"Model Name","DLM",\n"TraceName","CH1","CH2",\n"BlockSize",40,40,\n'
        '"HResolution",2.5E-04,2.5E-04,\n"Date","2024/03/05","2024/03/05",\n\n' + rows(",{1},{2},"),
        np.c_[[np.nan] * len(WAVE), TWO[:, 1:]],
    ),
}


@pytest.mark.parametrize("maker", EXPORTS)
def test_an_export_is_read(maker):
    text, values, names = EXPORTS[maker]
    european = text.translate(str.maketrans(",.", ";,"))
    for form in (text, text.replace("\n", "\r\n"), european):
        done = read(form)
        np.testing.assert_array_equal(done.values, values, strict=True)
        assert done.names == names


def test_settings_beside_each_channel():
    lines = EXPORTS["Tektronix, settings beside"][0].splitlines()
    done = read("".join(f"{line},{line}\n" for line in lines))
    np.testing.assert_array_equal(done.values, np.c_[ONE, ONE], strict=True)


def test_the_time_base_is_reported():
    summary = read(EXPORTS["Rigol, volts alone"][0]).stdout
    assert '"Start", which is "-5.0e-03"' in summary
    assert '"Increment", which is "2.5e-04"' in summary


def test_columns_that_only_share_the_settings_names_are_kept():
    assert read("n,Start,Increment\nA,1,2\nB,3,4\n").values.tolist() == [[1, 2], [3, 4]]
    assert read("Record Length,1,2,3,4\nWidth,5,6,7,8\n").values.shape == (2, 4)


@pytest.mark.parametrize("maker", UNMARKED)
def test_a_refusal_names_the_option_that_reads_an_export(maker):
    text, values = UNMARKED[maker]
    (advice,) = re.findall(r"--skip-lines \d+", refusal(text))
    np.testing.assert_array_equal(read(text, *advice.split()).values, values)


TABLES = {
    "t,a,b\n1,2.5,3\n4,5.5,6\n": [[1, 2.5, 3], [4, 5.5, 6]],
    "Second run\n,x,y\n2023,7.5,8\n2024,9,1.5\n": [[7.5, 8], [9, 1.5]],
    "town,n,m\nRome,1.5,2\nOslo,NA,NA\nBern,3,4\nTotal,4.5,6\n": [[1.5, 2], [np.nan] * 2, [3, 4]],
    "Run 4\nt,v\ns,mV\n0.5,1\n": [[0.5, 1]],
    "land,2019,2020\nA,1.5,2\nB,3,4\n": [[1.5, 2], [3, 4]],
}


@pytest.mark.parametrize("gap", ["\n", "\n\n", ",,\n"])
@pytest.mark.parametrize("marks", [",.", ";,", "\t."])
def test_each_of_several_tables(gap, marks):
    for order in itertools.permutations(TABLES, 2):
        text = gap.join([*order, order[0]]).translate(str.maketrans(",.", marks))
        done = try_reading(text)
        assert "--table 1" in done.stdout + done.stderr, (text, done.stdout, done.stderr)
        for number, table in enumerate([*order, order[0]], 1):
            done = read(text, "--table", number)
            np.testing.assert_array_equal(done.values, TABLES[table], err_msg=text)
            assert f"table {number} of 3" in done.stdout


def test_tables_with_no_gap_or_no_header():
    for text in ("a,b\n1,2\na,b\n3,4\n", "1,2,3\n1,2,3\n\n3,4\n", "1,2\n" * 5000 + "\nc,d\n3,4"):
        assert "2 tables" in refusal(text)
        assert read(text, "--table", 2).values.tolist() == [[3, 4]]
        assert "there is no table 3" in refusal(text, "--table", 3)


def test_a_slip_or_a_blank_row_begins_no_table():
    for text in ("n,a\nx,1\ny,oops\nz,3\n", "a,b\n1,2\n\n3,oops\n5,6\n"):
        assert "--table" not in refusal(text)
        assert "oops" in refusal(text, "--table", 1)
    assert "oops" in refusal("n,a\nx,1\ny,oops\n\nn,b\nz,3\n", "--table", 1)
    for text in ("n,a\nx,1\n\ny,2\nz,3\n", "n,a\nx,1\n\ny,\nz,3\n"):
        assert read(text, "--table", 1).values.shape == (3, 1)
