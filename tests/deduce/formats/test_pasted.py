"""Boards as chats, source code, notebooks and other programs print them."""

import pytest

import deduce
from deduce.command.main import main
from deduce.formats import parse_symbols
from tests.deduce.formats.boards import picture

SMALL = ["---", "121"]
TALL = ["01-", "01-", "01-", "01-", "01-"]
WIDE = ["-" * 12, "1" * 12]
TALL_CELLS = "+---+---+---+\n" + "".join(
    f"|   |   |   |\n| {' | '.join(row)} |\n|   |   |   |\n+---+---+---+\n"
    for row in ("   ", "121")
)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("> ? ? ?\n> 1 2 1", SMALL),
        ("> > ---\n> >\n> > 121", SMALL),
        ("> 1 0\n> 1 0", ["-10", "-10"]),
        (":blue_square::blue_square::blue_square:\n:one::two::one:", SMALL),
        ("||:bomb:||||:two:||||:bomb:||\n:one::two::one:", SMALL),
        (">!X!< >!2!< >!X!<\n1 2 1", SMALL),
        ("\\begin{tabular}{|c|c|c|}\n & & \\\\ \\hline\n$1$ & 2 & 1 \\\\\n\\end{tabular}", SMALL),
        ("int b[2][3] = { // seen\n{-1, -1, -1}, // row 0\n{1, 2, 1}};", SMALL),
        ("vec![vec![-1, -1, -1], vec![1, 2, 1]]", SMALL),
        ('board = """? ? ?\n1 2 1"""', SMALL),
        ("[[1 --]\n [1 --]]", ["1-", "1-"]),
        ("?? ?? ??\n1 2 1", SMALL),
        ("-- 1\n-- 1", ["--1", "--1"]),
        ("[ ] [ ] [ ]\n 1   2   1", SMALL),
        ("Unnamed: 0,0,1,2\n0,-1,-1,-1\n1,1,2,1", SMALL),
        (" |123|\n-|---|\n1|...|\n2|121|\n-|---|", SMALL),
        (" │123│\n—│———│\n1│...│\n2│121│\n—│———│", SMALL),
        (TALL_CELLS, SMALL),
        ("Lista_1:\n2 3\n-1 -1 -1\n1 2 1 ###", SMALL),
        ("2 2\n-1 1\n-1 2", ["-1", "-2"]),
        ("|?|?|?|\n|---|---|---|\n|1|2|1|", SMALL),
        ("-" * 30 + "\n0 | 0 | 1 |   |\n1 | 0 | 1 |   |\n2 | 0 | 1 |   |", TALL[:3]),
        ("| | | |\n|--|--|--|\n|0|1| |\n|0|1| |", TALL[:2]),
        ("2x12\n" + "\n".join(WIDE), WIDE),
        ("A B C\n- - - 1\n1 2 1 2", SMALL),
        ("".join(f"{row} {label}\n" for label, row in enumerate(TALL)), TALL),
        ("- - - - -\n1 1 1 1 1\n1 2 3 4 5", ["-----", "11111"]),
        ("          11\n012345678901\n" + "\n".join(WIDE), WIDE),
        ("  000000000111\n  123456789012\n1 {}\n2 {}".format(*WIDE), WIDE),
        ("\n".join(WIDE) + "\n          1\n012345678901", WIDE),
        ("Foo\n0 0 0\n0 0 0", ["000", "000"]),
        ("Q 1\n2 2\n0 0\n0 0", ["00", "00"]),
        ("-1 -1 -1\n1 2 1 #####", SMALL),
        ("# 1\n2 3\n0 0 0 # 1\n0 0 0", ["000", "000"]),
        ("0,0,0\n###\n0,0,0", ["000", "000"]),
    ],
)
def test_a_pasted_board_is_read(text, board):
    assert picture(deduce.parse(text)) == board


def test_a_row_of_named_symbols_is_no_cut_off_header():
    assert picture(deduce.parse("1x1x", hidden="x")) == ["1-1-"]


@pytest.mark.parametrize("text", ["# c\n###\n121", "###\n1 2 1"])
def test_hashes_that_are_named_as_hidden(text):
    assert picture(deduce.parse(text, hidden="#")) == SMALL


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("⬜⬜1🟦\n⬜12🟦\n⬜1🟦🟦", ["001-", "012-", "01--"]),
        ("//1..\n/12..\n/1...", ["001--", "012--", "01---"]),
        (",0,1,2\n0,,,\n1,1,2,1", SMALL),
        ("1\t\t\n1\t2\t", ["1--", "12-"]),
        (",1,\n,,\n1,1,1", ["-1-", "---", "111"]),
    ],
)
def test_the_first_option_that_a_refusal_shows_gives_the_right_board(text, board):
    with pytest.raises(deduce.FormatError) as refusal:
        deduce.parse(text)
    option = str(refusal.value).split('--symbols "')[1].split('"')[0]
    assert picture(deduce.parse(text, symbols=parse_symbols(option))) == board


def test_a_short_last_row_that_counts_up_stays_with_a_note():
    position = deduce.parse("- - -\n1 2 3")
    assert picture(position) == ["---", "123"]
    assert "last row counts up" in position.notes[0]


@pytest.mark.parametrize("options", [[], ["--mines", "3", "--explain", "0,1"], ["--cropped"]])
def test_a_printed_answer_reads_back_as_its_position(options, tmp_path, capsys):
    file = tmp_path / "board.txt"
    file.write_text("-1 -1 -1 -1 -1\n1 2 1 -1 -1\n")
    main([str(file), *options])
    position = deduce.parse(capsys.readouterr().out)
    mines = 3 if "--mines" in options else None
    view = deduce.read(file).view
    assert position == deduce.Position(view, mines=mines, cropped="--cropped" in options)
    assert "printed answer" in position.notes[0]


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        (
            "--cut top,left --density 0.3",
            {"cropped": ["top", "left"], "mines": deduce.density(0.3)},
        ),
        ("--min-mines 2 --max-mines 4", {"mines": deduce.between(2, 4)}),
    ],
)
def test_a_printed_answer_keeps_its_sides_and_its_count(options, settings, tmp_path, capsys):
    (file := tmp_path / "board.txt").write_text("-1 -1 -1 -1 -1\n1 2 1 -1 -1\n")
    main([str(file), *options.split()])
    assert deduce.parse(capsys.readouterr().out) == deduce.Position(
        deduce.read(file).view, **settings
    )
