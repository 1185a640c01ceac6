from pathlib import Path

import numpy as np
import pytest

from minesweeper import GameStatus, Minesweeper, noguess
from minesweeper.play import outcome
from minesweeper.play.session import Session
from tests.minesweeper.play.games import ONE_TWO_ONE, resumed, session_on

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "saved-v1.npz"


def picture(session):
    return session.game.render_field(), session.game.get_game_status(), session.mines_left


@pytest.mark.parametrize("seed", range(20))
def test_undo_walks_back_through_every_board_even_after_resuming(seed):
    rng, session = np.random.default_rng(seed), Session((7, 8, 9), seed=seed)
    session.open((3, 3))
    pictures = [picture(session)]
    while not session.over:
        cell = int(rng.integers(7)), int(rng.integers(8))
        move = session.flag if session.game.mines[cell] or rng.random() < 0.2 else session.open
        move = session.open if len(pictures) > 25 and not session.game.flags[cell] else move
        (session.chord if session.game.opened[cell] else move)(cell)
        if picture(session) != pictures[-1]:
            pictures.append(picture(session))
    if not session.game.exploded:
        with pytest.raises(ValueError, match="won"):
            session.undo()
        return
    assert session.standing().render_field() == pictures[-2][0]
    session = resumed(session)
    for earlier in reversed(pictures[:-1]):
        session.undo()
        assert picture(session) == earlier
    assert session.record.aids == {"undo"}


def test_undo_keeps_the_time_played():
    now = [0.0]
    game = Minesweeper(1, 3, [(0, 1)], clock=lambda: now[0])
    session = Session(None, resumed=game)
    session.open((0, 0))
    now[0] = 500
    session.open((0, 1))
    session.undo()
    assert session.game.get_game_time() >= 500


def test_after_undoing_the_first_click_the_next_is_protected_too():
    session = Session((3, 3, 7), seed=1)
    session.flag((2, 2))
    for cell in [(0, 0), (0, 1), (1, 1), (2, 0)]:
        session.open(cell)
        assert session.game.get_game_status() is GameStatus.IN_PROGRESS
        session = resumed(session)
        session.undo()
        assert session.game.render_field() == ["---", "---", "--?"]


def test_a_start_that_was_given_cannot_be_undone():
    session = session_on(ONE_TWO_ONE, (2, 0))
    with pytest.raises(ValueError, match="no move"):
        session.undo()
    assert not session.record.assisted


def test_retry_brings_back_the_board_after_its_first_click():
    session = Session((9, 9, 10), seed=3, no_guess=True)
    with pytest.raises(ValueError, match="first click"):
        session.retry()
    session.open((2, 7))
    start, layout = picture(session), session.game.mines.copy()
    session.open(tuple(np.argwhere(layout)[0].tolist()))
    session = resumed(session)
    session.retry()
    assert picture(session) == start and (session.game.mines == layout).all()
    assert outcome.label(session.game) == "9x9 no-guess, try 2"


def test_a_new_game_on_a_fixed_board_is_another_try():
    session = session_on(ONE_TWO_ONE, (2, 0))
    assert outcome.label(session.game) == "3x3"
    session.new_game()
    assert outcome.label(session.game) == "3x3, try 2"


def test_a_game_saved_without_moves_is_undone_and_retried_back_to_where_it_stood():
    session = Session(None, resumed=Minesweeper.load(VERSION_1))
    start = picture(session)
    for back in (Session.undo, Session.retry):
        session.open((0, 4))
        back(session := resumed(session))
        assert picture(session) == start


def test_no_guess_starts_wherever_the_player_clicks_even_after_resuming():
    session = Session((16, 30, 120), no_guess=True)
    session.flag((15, 0))
    session = resumed(session, seed=1)
    session.open((3, 29))
    assert noguess.solvable(session.game.mines, (3, 29))
    assert [move[:2] for move in session.record.moves] == [("flag", (15, 0)), ("open", (3, 29))]
    assert session.game.flags[15, 0]
    session.new_game()
    assert session.record.no_guess


def test_asking_for_no_guess_does_not_relabel_a_board_that_is_laid():
    session = Session((9, 9, 30), seed=1)
    session.open((0, 0))
    session = resumed(session, no_guess=True)
    assert outcome.label(session.game) == "9x9"
    session.new_game()
    assert outcome.label(session.game) == "9x9 no-guess"


def test_a_win_gives_its_3bv_and_speed():
    now = [0.0]
    session = Session(None, resumed=Minesweeper(1, 6, [(0, 1), (0, 3)], clock=lambda: now[0]))
    for now[0], col in [(0, 0), (1, 2), (4, 5)]:
        session.open((0, col))
    assert outcome.result(session.game) == "You won in 4.0 s. 3BV 3, at 0.75 3BV/s."
