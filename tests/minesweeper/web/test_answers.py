import itertools
import re

import numpy as np
import pytest

import deduce
from deduce.limits import watching
from minesweeper.web import answers, app, boards, uploads
from tests.minesweeper.web.user import DATA

REPLAYS = sorted(DATA.glob("*.rawvf"))


def board(rows, count="unknown", mines=0, **others):
    lines = rows.split("/")
    cells = {"rows": len(lines), "cols": len(lines[0]), "cells": "".join(lines)}
    terms = {"count": count, "least": 0, "mines": mines, "assumed": False}
    return cells | terms | {"cut": "", "density": 0.2} | others


def ask(question, board, cell=None):
    return answers.answer({"board": board, "questions": [question], "cell": cell})


def layouts_of(board):
    """By trying every layout."""
    cells, cols = board["cells"], board["cols"]
    for layout in itertools.product(*({"-": (0, 1), "F": (0, 1)}.get(c, (0,)) for c in cells)):
        grid = np.pad(np.reshape(layout, (-1, cols)), 1)
        fits = (
            grid[i // cols : i // cols + 3, i % cols : i % cols + 3].sum() == int(clue)
            for i, clue in enumerate(cells)
            if clue.isdigit()
        )
        if (board["least"] or board["mines"]) <= sum(layout) <= board["mines"] and all(fits):
            yield layout


@pytest.mark.parametrize(
    "given",
    [
        board("----/----/-111/-100", "exactly", 3),
        board("-1-1--1-1F", "exactly", 2),
        board("-1-1----", "between", 3, least=2),
        board("---/-1-/---", "exactly", 1),
    ],
    ids=["exercise", "by the count", "range", "an eighth"],
)
def test_marks_odds_and_layouts_agree_with_trying_every_layout(given):
    layouts = list(layouts_of(given))
    chances = np.mean(layouts, axis=0)
    letters = [
        " " if cell.isdigit() else {0: "S", 1: "M"}.get(chance, "?")
        for cell, chance in zip(given["cells"], chances, strict=True)
    ]
    assert ask("marks", given)["marks"].upper() == "".join(letters)
    assert ask("odds", given)["odds"] == [f"{chance:.0%}" for chance in chances]
    for index in (index for index, letter in enumerate(letters) if letter == "?"):
        shown = ask("proof", given, divmod(index, given["cols"]))["proof"]["layouts"]
        assert [layout[index] for layout in shown] == ["M", " "]
        assert all(tuple(letter == "M" for letter in layout) in layouts for layout in shown)


def test_a_verdict_by_the_count_is_in_lower_case():
    assert ask("marks", board("-1-1--1-1-", "exactly", 2))["marks"] == "s m ss m s"


def test_a_slight_chance_is_never_rounded_to_none():
    assert set(ask("odds", board("/".join(["-" * 200] * 200), "exactly", 1))["odds"]) == {"<1%"}


@pytest.mark.parametrize(
    ("given", "keys"),
    [
        (board("-----/11211"), ["reason"]),
        (board("-1-1------", "exactly", 3), ["guess"]),
        (board("-1-", cut="top"), ["guess"]),
        (board("-1"), []),
    ],
    ids=["safe", "guess", "cropped", "finished"],
)
def test_the_next_move(given, keys):
    assert list(ask("move", given)["move"]) == keys


def test_a_contradiction_names_no_option_of_the_command():
    answer = ask("marks", board("01--/02--/02-3/0000"))["clash"]
    assert answer["may_be_cropped"]
    assert answer["clues"]
    assert "--" not in answer["message"]


def test_at_a_limit_what_is_undecided_is_not_called_unknown():
    with watching(0):
        answer = ask("marks", board("------/112111"))["limit"]
    assert "~" in answer["marks"]
    assert "?" not in answer["marks"]


@pytest.mark.parametrize(
    "given",
    [
        board("-F1/---", "exactly", 2),
        board("-*1/F--", "exactly", 2),
        board("-F1/---", "most", 2),
        board("-F1/---", "between", 3, least=2),
        board("-F1/---", "density", density=0.35),
        board("-F1/---", cut="top,bottom,left,right"),
        board("-F1/---", cut="bottom,left", density=0.1),
        board("1*1/111"),
        board("1*1/111", "exactly", 1),
        board("FF/FF"),
        board("-F1/---"),
        board("000/000"),
    ],
    ids=str,
)
def test_copied_text_opens_as_the_same_board(given):
    text = boards.text_of(boards.position_of(given))
    assert uploads.opened(text.encode(), "copy", {})["positions"][0]["board"] == given


def test_doubtful_cells_and_an_assumed_count_reach_the_page():
    position = deduce.Position([[-1, -1, 1]])
    position.doubtful = [(0, 1)]
    assert boards.board_of(position) == board("-_1", "most", 3) | {"assumed": True}


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"neighbours": "hex"}, "hex neighbours"),
        ({"holes": [[True, False], [False, False]]}, "holes"),
        ({"regions": [deduce.Region([(0, 0)], 0)]}, "regions"),
    ],
)
def test_a_position_on_another_grid_is_refused(extra, words):
    with pytest.raises(ValueError, match=f"has {words}, and the page shows only the usual square"):
        boards.board_of(deduce.Position([[-1, 1], [-1, -1]], **extra))


def test_the_example_replays_are_those_of_the_data_folder():
    examples = list((app.PAGE / "examples").glob("*.rawvf"))
    assert len(examples) == 2
    assert all(file.read_bytes() == (DATA / file.name).read_bytes() for file in examples)


def test_the_example_positions_are_those_of_the_data_folder():
    script = (app.PAGE / "analyse" / "examples.js").read_text("utf-8")
    shown = {rows.replace("/", "") for rows in re.findall(r'board=([^"]+)', script)}
    files = [*DATA.glob("lista_*.txt"), *DATA.glob("*.mine"), DATA / "one_two_one.txt"]
    assert shown == {boards.board_of(deduce.read(file))["cells"] for file in files}
