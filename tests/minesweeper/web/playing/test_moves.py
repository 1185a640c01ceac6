"""What the engine answers to the Play screen."""

import datetime
import json
import string

import numpy as np
import pytest

import deduce
from minesweeper import noguess, replays, review
from minesweeper.web import handlers
from minesweeper.web.playing import advice, links, moves
from tests.minesweeper.web.playing.player import game_in, link_to

# The top row hides a 1-2-1, and the other board a toss.
PATTERN = "-*-*-/-----/-----/--o--"
TOSS = "*-/--/--/o-"


def play(start, *actions):
    """Each action is (name, cell) or (name, cell, time). A state may stand for its saved game."""
    start = {"saved": start["saved"]} if "saved" in start else start
    made = [dict(zip(("action", "cell", "at"), (*each, 0), strict=False)) for each in actions]
    return json.loads(json.dumps(moves.played(start, made)))


def dealt(size, mode="classic", difficulty=None):
    return {"size": size, "mode": mode, "difficulty": difficulty}


def board_of(state):
    rows, cols, mines = state["facts"]["size"]
    count = {"count": "exactly", "least": 0, "mines": mines, "cut": ""}
    return {"rows": rows, "cols": cols, "cells": state["cells"]} | count


def test_moves_have_the_times_that_the_page_took_however_they_are_sent():
    start = play({"link": link_to(PATTERN)})
    actions = [("flag", [0, 1], 0), ("open", [1, 1], 1.25), ("open", [0, 4], 7.5)]
    one_by_one = start
    for action in actions:
        one_by_one = play(one_by_one, action)
    assert one_by_one == play(start, *actions) == play(start, *actions)
    assert game_in(one_by_one["saved"]).record.moves[1:] == [
        ("flag", (0, 1), 0),
        ("chord", (1, 1), 1.25),
        ("open", (0, 4), 7.5),
    ]
    facts = one_by_one["facts"]
    assert (facts["result"], facts["seconds"], facts["help"]) == ("won", 7.5, [])
    assert (facts["threeBv"], facts["speed"], facts["efficiency"]) == (4, 4 / 7.5, 1)
    assert (one_by_one["cells"][:5], one_by_one["minesLeft"]) == ("1F2F1", 0)


def test_a_loss_shows_the_board_as_it_stood_and_can_be_undone():
    start = play({"link": link_to(PATTERN)})
    assert start["mines"] is None
    lost = play(start, ("flag", [0, 0]), ("open", [0, 3], 2), ("open", [0, 4], 3), ("hints", None))
    assert (lost["cells"][:5], lost["mines"]) == ("F--*-", [1, 3])
    assert (lost["facts"]["seconds"], lost["facts"]["help"]) == (2, [])
    undone = play(lost, ("undo", None, 2), ("open", [0, 4], 3))
    assert (undone["cells"][:5], undone["facts"]["seconds"]) == ("F---1", 3)
    assert undone["facts"]["help"] == ["undo"]
    again = play(lost, ("retry", None))
    assert (again["cells"], again["facts"]["help"]) == (start["cells"], ["seen"])


def test_a_refused_move_is_told_and_the_next_still_counts():
    state = play({"link": link_to(PATTERN)}, ("undo", None), ("flag or chord", [0, 1]))
    assert (state["remark"], state["cells"][:5]) == ("there is no move to undo", "-F---")


@pytest.mark.parametrize(
    ("mode", "difficulty"), [("kind", None), ("strict", None), ("no-guess", "medium")]
)
def test_a_player_who_follows_the_hints_wins(mode, difficulty):
    state = play(dealt([8, 8, 14], mode, difficulty), ("open", [3, 3]))
    while not state["facts"]["result"]:
        [found] = advice.hint(board_of(state)).values()
        state = play(state, ("open", list(found["cell"])))
    assert (state["facts"]["result"], state["facts"]["mode"]) == ("won", mode)
    assert advice.verdict(state["saved"])["sentence"].startswith("No mistakes")
    if difficulty:
        shared = links.board_in(state["link"])
        assert noguess.grade(shared.layout, shared.start) == shared.difficulty == difficulty
        assert np.flatnonzero(shared.layout).tolist() == state["mines"]
    else:
        assert state["link"] is None


def test_a_strict_loss_comes_with_its_proof():
    state, verdicts = None, None
    while not (verdicts and verdicts.safe and verdicts.is_unknown.any()):
        state = play(dealt([9, 9, 15], "strict"), ("open", [4, 4]))
        verdicts = deduce.Analysis(game_in(state["saved"]).view(), 15).verdicts()
    far = np.argwhere(verdicts.is_unknown).tolist()
    lost = next(each for cell in far if (each := play(state, ("open", cell)))["mines"])
    assert tuple(lost["reason"]["cell"]) in verdicts.safe
    assert lost["reason"]["steps"]


@pytest.mark.parametrize(
    ("picture", "cells", "sentence"),
    [
        (PATTERN, [[0, 0], [0, 2], [0, 4]], "No mistakes and no luck: every move was proven safe."),
        (PATTERN, [[0, 1]], "A mistake: (0,1) was a proven mine, and (0,0) was proven safe."),
        (TOSS, [[0, 0]], "Bad luck: a guess was needed, and this one had a risk of 50%."),
        (TOSS, [[0, 1]], "No mistakes, and some luck: the chance to survive was 50%."),
    ],
)
def test_the_verdict_tells_a_mistake_from_luck(picture, cells, sentence):
    state = play({"link": link_to(picture)}, *(("open", cell, 2) for cell in cells))
    assert advice.verdict(state["saved"])["sentence"] == sentence
    report = review.review(replays.Replay.from_game(game_in(state["saved"])))
    figures = [state["facts"][key] for key in ("seconds", "solved", "speed", "efficiency")]
    assert figures == [report.seconds, report.three_bv_solved, report.speed, report.efficiency]


def test_a_hint_builds_on_right_flags_and_never_on_wrong_ones():
    state = play({"link": link_to(PATTERN)})
    right = advice.hint(board_of(play(state, ("flag", [0, 1]))))["reason"]
    assert len(right["clues"]) == 1
    wrong = advice.hint(board_of(play(state, ("flag", [0, 0]))))["reason"]
    assert wrong == advice.hint(board_of(state))["reason"]


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (dealt([101, 9, 10]), "up to 100 cells a side"),
        (dealt([3, 3, 9]), "mines"),
        ({"link": ""}, "no whole board"),
        ({"saved": "UEsDBA=="}, "cut off or damaged"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(start, cause):
    request = handlers.Request(json.dumps({"start": start, "moves": []}).encode(), {})
    reply = handlers.respond("play", request, lambda *_: None, lambda: False)
    assert reply.status == 400
    assert cause in reply.text


def test_a_link_of_the_first_format_keeps_its_board():
    board = links.board_in("aecakaycaniaaafflwasa")
    assert np.argwhere(board.layout).tolist() == [[0, 1], [0, 3]]
    assert (board.layout.shape, *board[1:]) == ((4, 5), (3, 2), True, "medium")


def test_every_cut_or_changed_link_is_refused():
    code = link_to(PATTERN)
    assert links.board_in(code.upper()).start == (3, 2)
    damaged = [code[:end] for end in range(len(code))] + [f"{code}a", f"{code}é"]
    for place, was in enumerate(code):
        signs = (string.ascii_lowercase + string.digits).replace(was, "")
        damaged += [code[:place] + sign + code[place + 1 :] for sign in [*signs, ""]]
    for each in damaged:
        with pytest.raises(ValueError, match="no whole board"):
            links.board_in(each)


def test_each_day_has_its_own_board_that_needs_no_guess():
    boards = [links.board_of_the_day(datetime.date(2027, 1, day)) for day in (1, 2, 3, 1)]
    codes = list(map(links.code_of, boards))
    assert codes[0] == codes[3]
    assert len(set(codes)) == 3
    assert all(each.layout.sum() == 40 and noguess.solvable(*each[:2]) for each in boards)
