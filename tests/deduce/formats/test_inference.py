"""What is dropped or inferred is noted, and what has two readings is refused."""

import itertools
import re

import pytest

import deduce
from deduce.formats import parse_symbols
from minesweeper import Minesweeper
from tests.deduce.formats.boards import picture
from tests.deduce.oracle import layouts

BOARD = ["---", "112"]


@pytest.mark.parametrize(
    "text",
    [
        "  ABC\n1 ---\n2 112",
        "0123\n1---\n2112",
        " |012|\n-+---+\n0|---|\n1|112|",
        "  A B C\n1 - - - 1\n2 1 1 2 2\n  A B C",
        "2 - - -\n1 1 1 2\n  a b c",
        "   D E F\n5  - - -\n6  1 1 2",
        "Row 1: X X X\nRow 2: 1 1 2",
        "1) ---\n2) 112",
        "     [,1] [,2] [,3]\n[1,]   NA   NA   NA\n[2,]    1    1    2",
        '"","X1","X2","X3"\n"1",-1,-1,-1\n"2",1,1,2',
        "0.0,1.0,2.0\n-1.0,-1.0,-1.0\n1.0,1.0,2.0",
        "   0 1 2\n   -----\n0  o o o\n1  1 1 2",
        "2 3\n0 1 2\n- - -\n1 1 2",
        "|   |**A**|**B**|**C**|\n|---|---|---|---|\n|**1**|_|_|_|\n|**2**|1|1|2|",
        "|   |   |   |\n|---|---|---|\n| # | # | # |\n| 1 | 1 | 2 |",
        "|   |   |   |\n|---|---|---|\n| 1 | 1 | 2 |",
        "|-|-|-|\n|1|1|2|",
        "   |   |   \n---+---+---\n 1 | 1 | 2 ",
        "+---+\n|---|\n|112|\n+---+",
        "+-------+\n|       |\n| 1 1 2 |\n+-------+",
        "=====\n- - -\n1 1 2\n=====",
        "[ ][ ][ ]\n[1][1][2]",
        "[' ', ' ', ' ']\n['1', '1', '2']",
        "[-1, -1, -1]\n[1, 1, 2]",
        "[[None, None, None], [1, 1, 2]]",
        '{"board": [["", "", ""], [1, 1, 2]]}',
        "int[][] g = {{-1,-1,-1},{1,1,2}};",
        "rows = [('#', '#', '#'), (1, 1, 2)]",
        "import numpy as np\nb = np.array([\n [-1,-1,-1], # top\n [1,1,2],\n])\nprint(b[0])",
        'see ["---", "112"]',
        "My board\n###\n112\n# from a book\nMines left: 2",
        "## ## ##\n1  1  2",
        "***\n112",
        "A ---\nB 112",
        "---\n112\nfrom https://puzz.link/p?mines/3/2/l",
        "ooo\n112",
        "🟦🟦🟦\n1️⃣1️⃣2️⃣",
    ],
)
def test_a_style_is_read_with_a_note(text):
    position = deduce.parse(text)
    assert picture(position) == BOARD
    assert position.notes


@pytest.mark.parametrize(
    "text",
    [
        "2 3\n-1 -1 -1\n1 1 2\n",
        "# a remark\n---\n\n112\n",
        "Lista_1: [[-1, -1, -1], [1, 1, 2]] -",
        "\x1b[90m---\x1b[0m\n\x1b[1;34m11\x1b[0m\uff12",
        "http://pzv.jp/p.html?mines/3/2/i112/",
    ],
)
def test_a_clean_board_has_no_notes(text):
    position = deduce.parse(text)
    assert (picture(position), position.notes) == (BOARD, [])


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("- 1 2\n1 - -\n2 - -", ["-12", "1--", "2--"]),
        ("A B C\n1 - -\n2 - -", ["1--", "2--"]),
        ("2 3\n0 1 2\n- - -", ["012", "---"]),
        ("[[0, 1, 2], [-1, -1, -1]]", ["012", "---"]),
        ("21-22\n-----", ["21-22", "-----"]),
        ("0. 1. -1.\n1. 2. -1.", ["01-", "12-"]),
        ("x y\n2 2\n1 1\n- -", ["11", "--"]),
        ("x y\n3 - -\n2 - -", ["3--", "2--"]),
        ("Foo\n-2-", ["-2-"]),
        ("X X\n1 2\nX X", ["--", "12", "--"]),
        ("⚑f🚩\n2-2", ["FFF", "2-2"]),
        ("?X\n11", ["F-", "11"]),
        ("-1 ? F\n1 2 2", ["-FF", "122"]),
        ("?2?\n121", ["F2F", "121"]),
        ("?2?\n?21", ["-2-", "-21"]),
        ("F?\n11", ["F-", "11"]),
        ("*2.\n...", ["*2-", "---"]),
        ("0..\n...", ["0--", "---"]),
        ("-.\n1.", ["-0", "10"]),
        ("   | 1 | 0\n---+---+---\n   | 1 | 0", ["-10", "-10"]),
    ],
)
def test_near_misses(text, board):
    assert picture(deduce.parse(text)) == board


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("o.1\no11", ["-01", "-11"]),
        ("|-| |\n|1|1|", ["-0", "11"]),
        ("@$\n11", ["-F", "11"]),
        ("-1 -2\n1 1", ["-F", "11"]),
        ("-1 9 1\n1 1 1", ["-*1", "111"]),
        ("[['a', 'b'], [1, 1]]", ["-F", "11"]),
    ],
)
def test_a_refusal_shows_an_option_that_settles_it(text, board):
    with pytest.raises(deduce.FormatError) as caught:
        deduce.parse(text)
    option = re.search(r"""--symbols (["'])(.*?)\1""", str(caught.value))[2]
    assert picture(deduce.parse(text, symbols=parse_symbols(option))) == board


@pytest.mark.parametrize(
    ("text", "option", "board"),
    [
        ("Hh?\n1P1", "hidden=Hh hidden=? flag=P", ["---", "1F1"]),
        ("[[-1, 99, 9], [1, 1, 0]]", "mine=-1, hidden=99,9", ["*--", "110"]),
        ("open shut\n1 1", "hidden=shut zero=open", ["0-", "11"]),
        ("|-| |\n|1|1|", "zero=- hidden=blank", ["0-", "11"]),
    ],
)
def test_named_symbols(text, option, board):
    assert picture(deduce.parse(text, symbols=parse_symbols(option))) == board


@pytest.mark.parametrize("option", ["", "X", "hidden=", "bomb=X", "hidden=X flag=X", "zero=a=b"])
def test_a_bad_symbols_option_is_a_value_error(option):
    with pytest.raises(ValueError, match=r"symbol|cannot mean"):
        parse_symbols(option)


def test_no_whole_board_has_three_clues_that_count_up_along_an_edge():
    for start, width in itertools.product((0, 1), (3, 4, 5)):
        view = [list(range(start, start + width)), [-1] * width]
        assert not len(layouts(deduce.Position(view, mines=deduce.ANY)))


def test_bare_labels_are_refused_on_a_cropped_position_until_a_header_settles_it():
    for text in ("1 2 3\n- - -\n", "0 - -\n1 - -\n2 - -\n", "0 1 2\n1 - -\n2 - -\n"):
        with pytest.raises(deduce.FormatError, match="rows cols"):
            deduce.parse(text, cropped=True)
    for header, board in ("2 3\n", ["123", "---"]), ("1 3\n", ["---"]):
        position = deduce.parse(header + "1 2 3\n- - -\n", cropped=True)
        assert (picture(position), position.cropped) == (board, True)
    assert picture(deduce.parse("  A B C\n1 - - -\n2 1 1 2", cropped=True)) == BOARD


def test_three_numbers_stay_a_row_exactly_where_a_layout_fits():
    for mines, clues in itertools.product(range(4), ([1, 1, 1], [2, 3, 2], [2, 3, 1])):
        view = [[2, 3, mines], [-1, -1, -1], clues]
        position = deduce.parse("\n".join(" ".join(map(str, row)) for row in view))
        if len(layouts(deduce.Position(view, mines=deduce.ANY))):
            assert position.view.tolist() == view and "row of clues" in position.notes[0]
        else:
            assert position == deduce.Position(view[1:], mines=mines)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 4 1\n- 1 - -\n", "add the missing rows"),
        ("4 2 1\n- 1 - -\n- - - -", "swap"),
        ("1 4 5\n- 1 - -\n", "at most the 4 cells"),
        ("*1.\n11.", "finished board"),
        ("EEM\nB1E", "'E', 'M' and 'B'"),
        ("XXX\nXXX", "'X'"),
        ("[[-1, 1, ..., 1]]", "'...'"),
        ("[[-1, 1]], [0, 0]]", "nothing after"),
        ("A: -1, 1], [1, 1]]\nB: [[-1, 1]]", "check its brackets"),
        ("A:\n-1 1\n1 1\nB: [[-1, 1]]", "keep grids in another file"),
        (",0,1,2\n0,1,1,\n1,-1,1,\n2,1,1,", "one for each label"),
        ("---\n112\nand then\n---\n112", "a name or a size header"),
        ("https://puzz.link/p?mines/3/2/i11", "copy the whole link"),
        ("https://puzz.link/p?mines/3/2/i1.1", "a ? clue"),
        ("https://puzz.link/p?nurikabe/3/2/i112", "nurikabe"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(deduce.FormatError, match=re.escape(cause)):
        deduce.parse(text)


def test_uneven_blank_lines_part_nothing_and_are_noted():
    position = deduce.parse("---\n112\n\n---\n112\n")
    assert picture(position) == BOARD * 2
    assert "above line 4" in position.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_engines_drawing_of_a_fully_flagged_board_keeps_its_flags(seed):
    game = Minesweeper(6, 7, 8, seed=seed, first_click="opening")
    game.open_cell(3, 3)
    cells = list(itertools.product(range(6), range(7)))
    for cell in filter(game.mines.__getitem__, cells):
        game.mark_cell(*cell)
    for cell in cells:
        if not game.mines[cell]:
            game.open_cell(*cell)
    assert (deduce.parse("\n".join(game.render_field())).flags == game.mines).all()
