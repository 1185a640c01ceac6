import numpy as np
import pytest

import deduce
from minesweeper import Minesweeper
from minesweeper.play import hindsight
from minesweeper.play.coach import Coach
from minesweeper.play.session import Session
from minesweeper.play.sight import around, sight_of
from tests.minesweeper.play.games import LONE_ONE, ONE_TWO_ONE, resumed, session_on


def sight(session, centre=(0, 0)):
    return sight_of(session.game, around(centre, 10, 10))


def post_mortem(session):
    return hindsight.post_mortem(session.game, session.standing())


def test_hints_alone_lead_through_a_board_without_a_flag():
    session, coach = Session((9, 9, 15), seed=1, no_guess=True), Coach()
    session.open((4, 4))
    for _ in range(81):
        if not session.over:
            session.open(coach.hint(sight(session)).cell)
    assert session.over and not session.game.exploded


def test_a_right_flag_shortens_the_reason_and_a_wrong_one_is_named():
    session = session_on(ONE_TWO_ONE, (2, 0))
    assert len(Coach().hint(sight(session)).clues) > 1
    session.flag((0, 0))
    session.flag((0, 1))
    advice = Coach().hint(sight(session))
    assert (advice.cell, len(advice.clues)) == ((0, 1), 1)
    assert "The flag at (0,1) is wrong" in advice.text


def test_one_analysis_serves_every_question_and_the_next_is_revealed_from_it(monkeypatch):
    made = []
    monkeypatch.setattr(
        deduce, "Analysis", lambda p, real=deduce.Analysis: made.append(p) or real(p)
    )
    session, coach = session_on(LONE_ONE, (0, 0)), Coach()
    for cell in [(1, 0), (1, 1)]:
        for question in (coach.hint, coach.odds, coach.bot_turn):
            question(sight(session))
        session.open(cell)
    assert len(made) == 1


@pytest.mark.parametrize("seed", range(3))
def test_work_that_is_kept_through_moves_undo_and_new_games_changes_no_odds(seed):
    rng, session, coach = np.random.default_rng(seed), Session((6, 6, 8), seed=seed), Coach()
    for _ in range(40):
        if session.over:
            session.new_game()
        elif session.record.moves and rng.random() < 0.3:
            session.undo()
        else:
            session.open(tuple(rng.choice(np.argwhere(~session.game.opened)).tolist()))
        if not session.over:
            fresh = deduce.probabilities(session.game.view(), mines=8)
            np.testing.assert_allclose(coach.odds(sight(session)), fresh, atol=1e-9)


def test_on_a_huge_field_the_coach_names_the_cells_of_the_field():
    session = Session((300, 300, 18000), seed=2)
    session.open((150, 150))
    near = np.argwhere(session.game.mines[146:154, 146:154]) + 146
    for cell in (np.argwhere(~session.game.mines[146:154, 146:154]) + 146).tolist():
        session.open(tuple(cell))
    hint = Coach().hint(sight(session, (150, 150)))
    session.open(tuple(near[0].tolist()))
    for advice in (hint, post_mortem(session)):
        assert advice.verdict == "safe" and not session.game.mines[advice.cell]
        assert all(f"({r},{c})" in advice.text for r, c in [advice.cell, *advice.clues])
    with pytest.raises(ValueError, match="40,000 cells"):
        hindsight.pages(session.game)


@pytest.mark.parametrize(
    ("rows", "start", "click", "verdict"),
    [
        (["*.", "..", ".."], (2, 0), (0, 0), "Bad luck. The risk was 50%."),
        (LONE_ONE, (0, 0), (0, 1), "That was a poor guess. The risk was 33%."),
        (ONE_TWO_ONE, (2, 0), (0, 0), "It was avoidable. (0,0) is a mine."),
        (ONE_TWO_ONE, None, (0, 0), "Bad luck. Nothing was visible"),
    ],
)
def test_only_a_good_guess_is_bad_luck(rows, start, click, verdict):
    session = session_on(rows, start)
    session.open(click)
    assert post_mortem(session).text.startswith(verdict)
    assert post_mortem(resumed(session)) == post_mortem(session)


def test_a_loss_that_was_saved_without_moves_is_not_judged():
    (game := Minesweeper(2, 2, [(0, 0)])).open_cell(0, 0)
    session = resumed(Session(None, resumed=game))
    assert "without its moves" in post_mortem(session).text
    with pytest.raises(ValueError, match="without its moves"):
        hindsight.pages(session.game)
    session.retry()
    assert session.game.render_field() == ["--", "--"]
