import copy
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import deduce
from deduce.limits import Stopped, watching
from minesweeper import GameStatus, Minesweeper, kind, replays, review
from tests.minesweeper.kind.oracle import is_over, pictured

VERSION_3 = Path(__file__).parents[2] / "fixtures" / "saved-v3.npz"
STUCK = ".*-- ---- *---"


def as_bytes(game):
    game.save(file := io.BytesIO())
    return file.getvalue()


def state(game):
    return game.mines.tolist(), game.render_field(), copy.deepcopy(vars(game.record))


def test_a_game_that_is_loaded_before_each_move_is_the_same_game():
    now, moved = [0.0], 0
    for seed in range(4):
        rng = np.random.default_rng(seed)
        game, twin = (kind.Game(6, 6, 13, seed=seed, clock=lambda: now[0]) for _ in "12")
        while not is_over(game):
            verdicts, layout = deduce.classify(game.view(), mines=13), game.mines.copy()
            cell = rng.choice(verdicts.safe or verdicts.unknown)
            twin = kind.Game.load(io.BytesIO(as_bytes(twin)), clock=lambda: now[0])
            now[0] += 1.5
            assert game.open_cell(*cell) == twin.open_cell(*cell)
            assert (state(game), game.ruling) == (state(twin), twin.ruling)
            moved += layout.any() and (layout != game.mines).any()
        times = [move.seconds for move in twin.record.moves]
        assert times == [1.5 * number for number in range(len(times))]
    assert moved > 4


def test_version_3_opens_whole_and_goes_on():
    game = kind.Game.load(io.BytesIO(as_bytes(kind.Game.load(VERSION_3))))
    assert game.render_field() == ["1---", "----", "--?-"]
    assert (game.strict, game.record.terms, game.record.unjudged) == (True, (True, 7, 2.5), set())
    assert game.record.moves == [("open", (0, 0), 0.0), ("flag", (2, 2), 1.5)]
    assert game.mines[0, 1] and game.open_cell(0, 1) and game.ruling.spared


@pytest.mark.parametrize(
    "change",
    [{"mode": "standard"}, {"moving_seed": -1}, {"time_limit": np.nan}, {"unjudged": [2]}],
)
def test_terms_that_cannot_be_are_refused(change, tmp_path):
    with np.load(VERSION_3) as archive:
        np.savez(tmp_path / "game.npz", **{**archive, **change})
    with pytest.raises(ValueError, match="damaged"):
        kind.Game.load(tmp_path / "game.npz")


def test_only_a_kind_game_is_saved_as_version_3_and_only_such_a_game_resumes_as_one():
    standard = VERSION_3.with_name("saved-v2.npz")
    for game, version in (Minesweeper.load(standard), 2), (kind.Game(3, 3, 1), 3):
        assert np.load(io.BytesIO(as_bytes(game)))["version"] == version
    with pytest.raises(ValueError, match="standard game"):
        kind.Game.load(standard)


@pytest.mark.parametrize("move", ["open_cell", "mark_cell", "chord"])
def test_the_engine_shows_a_kind_game_and_refuses_moves(move):
    for data in VERSION_3.read_bytes(), as_bytes(kind.Game(3, 4, 2)):
        game = Minesweeper.load(io.BytesIO(data))
        before = state(game), game.get_game_status()
        with pytest.raises(ValueError, match=r"kind\.Game\.load"):
            getattr(game, move)(1, 1)
        assert (state(game), game.get_game_status()) == before


def test_the_first_click_survives_on_a_given_layout_and_after_a_restart():
    game = kind.Game.from_layout([[1, 1], [1, 0]], strict=True)
    for cell in np.ndindex(2, 2):
        game.open_cell(*cell)
        assert (game.get_game_status(), game.ruling.judgement) == (GameStatus.VICTORY, "first")
        game.new_game(2, 2, 3)
        assert repr(game) == "<Strict game 2x2, 3 mines, not started>" and not game.ruling


@pytest.mark.parametrize(
    ("size", "options", "error"),
    [
        ((101, 100, 5), {}, "up to 10,000 cells"),
        ((40_000, 40_000, 5), {}, "up to 10,000 cells"),
        ((3, 3, 9), {}, "0 to 8 mines"),
        ((3, 3, [(0, 0)]), {}, "must be an integer"),
        ((3, 3, 1), {"time_limit": -1}, "zero or more seconds"),
    ],
)
def test_what_cannot_be_played_is_refused(size, options, error):
    with pytest.raises((ValueError, TypeError), match=error):
        kind.Game(*size, **options)


def test_a_move_that_is_not_judged_in_time_moves_no_mine_and_its_review_says_so():
    game = pictured(STUCK, time_limit=0.0)
    layout = game.mines.copy()
    game.open_cell(0, 1)
    assert game.exploded == (0, 1) and np.array_equal(game.mines, layout)
    assert "not judged in time" in str(game.ruling)
    report = review.review(replays.from_bytes(as_bytes(game)))
    assert (report.moves[0].judgement, report.moves[0].spared) == ("forced_guess", False)
    assert "ran out of time to judge move 1" in review.sentences(report)[-1]


def test_a_move_that_is_stopped_changes_nothing():
    game = pictured(STUCK)
    before = game.mines.tolist(), game.render_field()
    with pytest.raises(Stopped), watching(stop=lambda: True):
        game.open_cell(0, 1)
    assert (game.mines.tolist(), game.render_field(), game.record.moves) == (*before, [])
    assert game.open_cell(0, 1) and game.ruling.spared


@pytest.mark.parametrize("clone", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_by_itself(clone):
    game = pictured(STUCK)
    twin = clone(game)
    twin.open_cell(0, 1)
    assert twin.ruling.spared and not twin.mines[0, 1]
    assert game.mines[0, 1] and not game.record.moves
