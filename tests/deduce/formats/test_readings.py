"""Texts that have more than one plausible reading, and the counts that they state."""

import re
from collections import Counter

import numpy as np
import pytest

import deduce
from deduce.formats import parse_symbols
from deduce.formats.plain import plain_list
from deduce.limits import Stopped, watching
from tests.deduce.formats import printer
from tests.deduce.formats.boards import picture

BOARD = ["----", "-2--", "111-", "001-"]
ROWS = ["? ? ? ?", "? 2 ? ?", "1 1 1 ?", "0 0 1 ?"]


def around(before="", above=(), below=(), rows=ROWS):
    return "\n".join([*above, *(before + row for row in rows), *below])


def test_mixed_styles_are_read_or_refused_and_hardly_ever_misread():
    outcomes = Counter(printer.outcome(printer.printed(seed)) for seed in range(500))
    assert outcomes["read"] >= 450 and outcomes["misread"] <= 1


@pytest.mark.parametrize(
    "text",
    [
        around(above=["= = = ="], below=["= = = ="]),
        around(above=["Game", "----"], rows=[row.replace(" ", "") for row in ROWS]),
        around("- "),
        around("* "),
        around("# "),
        around(rows=[row.replace("0", "-") for row in ROWS]),
        around(rows=[row.replace("?", "#").replace("0", " ") for row in ROWS]),
        around(rows=[f"{4 - n} | {row}" for n, row in enumerate(ROWS)]),
        around(above=["######"], below=["######"], rows=[f"#{r.replace(' ', '')}#" for r in ROWS]),
        "| ? | ? | ? | ? |\n|---|---|---|---|\n| ? | 2 | ? | ? |\n| 1 | 1 | 1 | ? |\n|0|0|1|?|",
        "|?|?|?|?|\n|-|-|-|-|\n|?|2|?|?|\n|1|1|1|?|\n|0|0|1|?|",
        "# # # #  <- here\n# 2 # #\n1 1 1 #\n0 0 1 #",
        "// ####\n// #2##\n// 111#  (stuck)\n// 001#",
        "#\t#\t#\t#\n#\t2\t#\t#\n1\t1\t1\t#\n0\t0\t1\t#",
        "????/?2??/111?/001?",
        r"'????\n?2??\n111?\n001?\n'",
        "4 4\n? ? ? ? / ? 2 ? ? / 1 1 1 ? / 0 0 1 ?",
        around(above=[">>> print(game)"], below=[">>> "]),
        around(above=["$ ./mines --show"], below=["$"]),
        around(above=["? = unopened, 0 = empty"]),
        "Is A or B safe?\n# # # #\nA 2 B #\n1 1 1 #\n0 0 1 #",
    ],
)
def test_a_decoration_is_no_cell_and_is_noted(text):
    position = deduce.parse(text)
    assert picture(position) == BOARD and position.notes


@pytest.mark.parametrize(
    ("words", "least", "most"),
    [
        ("Mines: 3", 3, 4),
        ("Total mines = 3", 3, 3),
        ("Mines left: 3", 4, 4),
        ("3 mines remaining", 4, 4),
        ("Time 12, at most 5 mines", 0, 5),
        ("3", 3, 3),
        ("mines = 3", 3, 4),
        ("3 mines remain", 4, 4),
        ("Total mines: 3-5", 3, 5),
        ("2 or 3 mines left", 3, 4),
        ("at most 3 mines left", 1, 4),
        ("at least 3 mines", 3, 16),
        ("Mines: 3/16 cells", 0, None),
        ("The 2 has 2 mines.", 0, None),
        ("I have found 3 mines so far", 0, None),
    ],
)
def test_a_stated_count_is_the_total_or_what_the_flag_leaves(words, least, most):
    limits = deduce.parse(f"{words}\n????\n!2??\n111?\n001?").mine_limits
    assert (limits.min, limits.max, limits.assumed) == (least, most, most is None)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("* *\n0 0", ["--", "00"]),
        ("0\n_", ["0", "-"]),
        ("/*\n * ? 1 ?\n * ? ? ?\n */", ["-1-", "---"]),
        ("0 #\n0 #", ["0-", "0-"]),
        ("? ?\n? ?", ["--", "--"]),
        ("hidden flag 1\nhidden 1 1", ["-F1", "-11"]),
        ("1" + " hidden" * 40, ["1" + "-" * 40]),
    ],
)
def test_all_that_could_be_hidden_is_kept(text, board):
    assert picture(deduce.parse(text)) == board


def test_a_count_chooses_nothing_that_it_rules_out():
    """As a flag, the mark would finish the board, but only if that has one mine."""
    assert picture(deduce.parse("1 4 1\n?1..")) == ["F100"]
    with pytest.raises(deduce.FormatError, match="two ways"):
        deduce.parse("1 4 2\n?1..")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("What is wrong? See https://example.org/game", "no board"),
        ("? ? ?\n 1 ? ?\n? ? ?", "--neighbours hex`"),
        ("4 4\n" + " -1 1 -1 1\n1 -1 1 -1\n" * 2, "--neighbours hex-even`"),
        ("https://puzz.link/p?mines/v:/3/2/i121", "variant"),
        ("      \n1 2 1 \n    1 \n0 0 1 ", "spaces for hidden cells"),
        ("? ? ?\n1 2 1\nMines: 1\nMines: 2", "one count"),
        ("? ? ?\n1 2 1\nMines: 1,000", "one count"),
        ("????/?2?/111?", "a row of 3 cells"),
        ("????\n?2?\n111?", "a row of 3 cells"),
        ("???? ?21? ?1??", "--symbols names other symbols"),
        ("9\n123456789012\n1 ---\n2 111", "at most 100,000,000"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(deduce.FormatError, match=re.escape(cause)):
        deduce.parse(text)


def test_the_advice_of_a_refusal_works():
    followed = 0
    for seed in range(60):
        board, _ = printer.position(seed)
        text = "\n".join(board).translate(str.maketrans("-0F", "■·P"))
        try:
            boards = [deduce.parse(text)]
        except deduce.FormatError as error:
            options = re.findall('--symbols "(.*?)"', str(error))
            boards = [deduce.parse(text, symbols=parse_symbols(option)) for option in options]
            followed += 1
        assert board in map(picture, boards)
    assert followed


def test_a_named_hidden_number_lifts_the_cap():
    assert deduce.parse("-2 -2 -2\n1 2 1", symbols={"hidden": "-2"}).mine_limits.max is None


def test_a_board_file_gives_the_view_and_the_total():
    facts = "# MINESWEEPER-BOARD v0.1\nrows: 2\ncolumns: 3\nmines: 2\n"
    position = deduce.parse(f"{facts}[real]\n*2*\n121\n\n[view]\nFUU\n121\n")
    assert (picture(position), position.mine_limits.min) == (["F--", "121"], 2)


def test_reading_can_be_stopped():
    with watching(stop=lambda: True), pytest.raises(Stopped):
        deduce.parse("a line of some log\n" * 5000)


@pytest.mark.parametrize("seed", range(40))
def test_the_quick_way_for_integers_gives_what_the_full_reader_does(seed):
    rng = np.random.default_rng(seed)
    view = rng.choice([-1, -1, 0, 1, 2, 3], rng.integers(3, 7, 2))
    rows = [str(rng.choice([" ", ", ", "\t"])).join(map(str, row)) for row in view.tolist()]
    text = "\n".join(["{} {}".format(*view.shape)] * (seed % 2) + rows).replace(", ", " ")
    assert deduce.parse(text) == deduce.parse(text, neighbours="square")


def test_the_quick_way_for_lists_gives_what_the_full_reader_does():
    rng, quick = np.random.default_rng(0), 0
    for _ in range(500):
        text = str(rng.integers(-1, 9, rng.integers(1, 4, 2)).tolist())
        at = rng.integers(len(text))
        text = text[:at] + rng.choice(["", *" \n,-1[]/."]) + text[at + rng.integers(2) :]
        if (view := plain_list(text.encode())) is not None:
            assert deduce.parse(text, neighbours="square") == deduce.Position(view), text
            quick += 1
    assert quick > 50


def test_a_star_beside_question_marks_or_clues_alone_is_a_shown_mine():
    assert picture(deduce.parse("0 1 * ?\n0 1 1 1")) == ["01*-", "0111"]
    with pytest.raises(deduce.FormatError, match="a finished board"):
        deduce.parse("* 1 0 0")
