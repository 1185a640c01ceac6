"""The plain formats, however they were saved, and the errors in them."""

import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import deduce
from deduce.formats import read_stream
from minesweeper import Minesweeper


def table(view, between=" ", end="\n", cell=str):
    return "".join(between.join(map(cell, row)) + end for row in view.tolist())


def header(view, between=" ", end="\n"):
    return f"{view.shape[0]}{between}{view.shape[1]}{end}"


def saved(view):
    np.savetxt(text := io.StringIO(), view)
    return text.getvalue()


def symbols(view, between="", hidden="-", zero="."):
    return table(view, between, cell=lambda code: {-1: hidden, 0: zero}.get(code, str(code)))


SPELLINGS = {
    "clean": lambda v: header(v) + table(v),
    "no header": table,
    "two-line header": lambda v: header(v, "\n") + table(v),
    "one line": lambda v: header(v, end=" ") + table(v, end=" "),
    "one column": lambda v: header(v, "\n") + table(v, "\n"),
    "tabs": lambda v: header(v, "\t") + table(v, "\t"),
    "spreadsheet": lambda v: "Week one;;\n;;\n" + header(v, ";", ";;\r\n") + table(v, ";", ";\r\n"),
    "quoted": lambda v: table(v, ",", cell=lambda code: f'"{code}"'),
    "comments": lambda v: "\ufeff# caf\ufffd\r\rLista 1\r" + table(v, end=" # row\r\r"),
    "typeset": lambda v: table(v, "\xa0").replace("-", "\u2212", 1).replace("-", "\u2013"),
    "floats": lambda v: header(v) + table(v, cell=lambda code: f"{code:.1f}"),
    "savetxt": saved,
    "list": lambda v: f"Lista_1: {v.tolist()} -",
    "assignment": lambda v: f"My board\nLista_1 =\n{v.tolist()};",
    "json": lambda v: json.dumps(v.tolist(), indent=2),
    "numpy": str,
    "json with tabs": lambda v: json.dumps(v.tolist(), indent="\t"),
    "forum post": lambda v: f"```text\n{table(v)}```\n",
    "symbols": lambda v: header(v) + symbols(v),
    "spaced symbols": lambda v: symbols(v, " ", zero="0"),
    "symbols, two-line header": lambda v: header(v, "\n") + symbols(v, zero="0"),
    "mine": lambda v: f"{v.shape[1]}x{v.shape[0]}x5\n{symbols(v, '', 'H', '0')}\nGame 12\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@settings(max_examples=40)
@given(
    arrays(np.int8, st.tuples(st.integers(1, 4), st.integers(3, 5)), elements=st.integers(-1, 8))
)
def test_every_spelling_reads_back(spelling, view):
    view[0, 0] = -1
    assert np.array_equal(deduce.parse(SPELLINGS[spelling](view)).view, view)


@settings(max_examples=40)
@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 99))
def test_a_cut_off_file_is_never_a_smaller_board(rows, cols, seed):
    view = np.random.default_rng(seed).integers(-1, 3, (rows, cols))
    for spelling in ("clean", "one line", "one column", "two-line header", "list", "mine"):
        text = SPELLINGS[spelling](view)
        for length in range(3, len(text)):
            try:
                position = deduce.parse(text[:length])
            except deduce.FormatError:
                continue
            assert position.shape == view.shape, text[:length]


PIECES = [*'-1 09\n,;[]x*?.#H"e\0é', "-1", "2 2\n", "3x1x1\n", "Title", "1e999", "9" * 5000, "²"]


@settings(max_examples=1500)
@given(
    st.binary(max_size=30) | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode()),
    st.sampled_from([None, None, None, "grid", "list", "mine", "symbols"]),
    st.sampled_from([None, ".", "x#", "]^\\"]),
)
def test_any_bytes_give_a_position_or_a_format_error(data, format, hidden):
    try:
        assert read_stream(io.BytesIO(data), "file", format=format, hidden=hidden)[0].view.size
    except deduce.FormatError as error:
        assert error.line >= 1 and error.column >= 1
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "empty"),
        ("3 2\n-1 -1 -1\n1 2 1\n", 1, 1, "swap"),
        ("2x3x1\nHHH\n121\n", 1, 1, "width first"),
        ("2 3\n-1 -1 -1\n1 2\n", 3, 4, "a row of 2 cells"),
        ("-1 -1\n1 2 1\n", 2, 5, "2 as on line 1"),
        ("2 3\n-1 -1 -1\n", 3, 1, "missing"),
        ("1 3\n-1 -1 -1\n1 2 1\n", 3, 1, "extra row"),
        ("2 3\n-1 -1 -1\n1 9 1\n", 3, 3, "disagree on 9"),
        ("2 3\n-1 -1 -1\n1 1.5 1\n", 3, 3, "'1.5'"),
        ("-1 - -1\n1 2 1\n", 1, 4, "'-'"),
        ("1 one 1\n-1 -1 -1\n", 1, 3, "'one'"),
        ("-1,,-1\n1,,1\n", 1, 4, "empty cell"),
        (",-1,-1\n,1,1\n", 1, 1, "empty cell"),
        ("-1,0;-1,0\n1,0;1,0\n", 1, 2, "decimal commas"),
        ("#N/A,1,1\n-1,-1,-1\n", 1, 1, "'#N/A'"),
        ("NA,NA,1,0\n-1,-1,1,0\n", 1, 1, "'NA'"),
        ("nan nan nan\n-1 -1 1\n", 1, 1, "'nan'"),
        ("l O 1 0\n-1 -1 1 0\n", 1, 1, "'l'"),
        ("FH1.\n--1.\n", 1, 2, "'H'"),
        ("-1\t\t1\n1\t\t1\n", 1, 4, "empty cell"),
        ("\t-1\t-1\n\t1\t1\n", 1, 1, "empty cell"),
        ("###-\n121-\n....\n", 1, 1, "--hidden"),
        ('"-1,0","-1,0"\n"1,0","1,0"\n', 1, 1, "decimal commas"),
        ("-1 -1 -1; 1 2 1", 1, 5, "a row a line"),
        ("2 2 -1 -1 1", 1, 12, "3 cells"),
        ("-1\n-1\n", 1, 1, "--format"),
        ("*..\n..*\n", 1, 1, "layout"),
        ("9x9:4,4,u004000007c00010022080", 1, 1, "layout"),
        ("-1 \ufffd1 0\n", 1, 4, "save the file as UTF-8"),
        ("[[-1, 1],\n [1]]", 2, 2, "a row of 1 cell"),
        ("[[-1, 1],\n [1,\n  x]]", 3, 3, "'x'"),
        ("[[-1, 1]] [[1]]", 1, 11, "nothing after"),
        ("[" * 100_000, 1, 3, "two brackets deep"),
        ("20000 20000\n-1 -1\n", 1, 1, "100,000,000"),
        ("20000x20000x1\n" + "H" * 100_000, 1, 1, "100,000,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_place_and_the_cause(text, line, column, cause):
    with pytest.raises(deduce.FormatError) as caught:
        deduce.parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert cause in str(caught.value)


def test_a_header_past_the_limit_is_refused_before_the_rest_is_read():
    stream = io.BytesIO(b"20000 20000\n" + b"-1 " * 1_000_000)
    with pytest.raises(deduce.FormatError):
        read_stream(stream, "file")
    assert stream.tell() < 100_000


def test_a_file_that_is_not_utf_8_says_so(tmp_path):
    (path := tmp_path / "wide.txt").write_text("Board\n1 2\n-1 1\n", encoding="utf-16")
    with pytest.raises(deduce.FormatError, match=r"wide\.txt, line 1.*save the file as UTF-8"):
        deduce.read(path)


@pytest.mark.parametrize(
    ("text", "options", "view"),
    [
        ("-1\n-1\n", {"format": "grid"}, [[-1], [-1]]),
        ("-1\n-1\n", {"format": "symbols"}, [[-1, 1], [-1, 1]]),
        ("L1:\n[[-1, 1]]", {}, [[-1, 1]]),
        ("Q1: -1 is hidden\n1 2\n-1 1", {}, [[-1, 1]]),
        ("A,B,C\n-1,1,0", {}, [[-1, 1, 0]]),
        ("\t-1 1 0\n####\n", {}, [[-1, 1, 0]]),
        ("-2\n-2\n", {}, [[-1, 2], [-1, 2]]),
        ("2 2\n-1\n-1\n", {}, [[-1, 1], [-1, 1]]),
        ("11\n12\n--\n", {}, [[1, 1], [1, 2], [-1, -1]]),
        ("-1\n1.\n", {}, [[-1, 1], [1, 0]]),
        ("2\n2\n.1\n0.\n# source\n", {"hidden": "."}, [[-1, 1], [0, -1]]),
        ("xxx\n.1#\n", {"hidden": "x#"}, [[-1, -1, -1], [0, 1, -1]]),
        ("3x1x1\n?m1\n", {}, [[-1, -1, 1]]),
    ],
)
def test_near_ambiguities(text, options, view):
    assert deduce.parse(text, **options).view.tolist() == view


def test_each_format_brings_its_count():
    limits = [deduce.parse(text).mine_limits for text in ("-1 1", "[[-1]]", "-*", "2x1x1\nF1")]
    assert [(limit.max, limit.assumed) for limit in limits] == [
        (3, True),
        (3, True),
        (None, True),
        (1, False),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_our_own_rendering_reads_back(seed):
    game = Minesweeper(9, 12, 25, seed=seed, first_click="opening")
    game.open_cell(0, 5)
    game.mark_cell(8, 11)
    position = deduce.parse("\n".join(game.render_field()))
    assert np.array_equal(position.view, game.view())
    assert np.array_equal(position.flags, game.flags)
