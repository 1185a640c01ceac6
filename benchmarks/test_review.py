import subprocess
import sys

import numpy as np
import pytest

import deduce
from minesweeper import GameStatus, Minesweeper, replays, review
from minesweeper.engine.record import Record
from tests.minesweeper.replays import encoders

PEER_FEATURES = ["high_risk_guess", "jump_judge", "needless_guess"]


def hasty_win(rows, cols, mines, seed):
    """A game by a lucky player who never chords, and guesses when stuck and at some other times."""
    rng = np.random.default_rng(seed)
    game = Minesweeper(rows, cols, mines, seed=seed, first_click="safe")
    game.record = Record()
    game.open_cell(0, 0)
    while game.get_game_status() is GameStatus.IN_PROGRESS:
        chances = deduce.probabilities(game.view(), mines=mines)
        for cell in rng.permutation(np.argwhere(chances == 0))[:8].tolist():
            game.open_cell(*cell)
        guesses = np.where((chances > 0) & ~game.mines, chances, np.inf)
        if guesses.min() < 1 and (not (chances == 0).any() or rng.random() < 0.1):
            game.open_cell(*np.unravel_index(guesses.argmin(), game.shape))
    return encoders.evf3(encoders.with_events(game, rng))


@pytest.mark.parametrize(
    ("size", "games"), [((16, 30, 99), 20), ((36, 60, 540), 1)], ids=["20-expert", "36x60-540"]
)
def test_review(race, small, size, games):
    size, games = ((9, 9, 10), 1) if small else (size, games)
    files = [hasty_win(*size, seed) for seed in range(games)]
    reports = race.ours(lambda: [review.review(replays.from_bytes(f)) for f in files], rounds=1)
    assert all(report.won and report.status == "ok" for report in reports)
    guesses = sum(len(report.moments) for report in reports)
    race.note(f"{race.seconds / games * 1e3:.4g} ms a game, with {guesses / games:.1f} guesses")
    if size[0] > 16:
        return  # the peer takes about half a minute
    toollib = pytest.importorskip("ms_toollib")

    def mark_guesses():
        for data in files:
            video = toollib.EvfVideo("", list(data))
            video.parse()
            video.analyse()
            video.analyse_for_features(PEER_FEATURES)

    race.peer("ms_toollib, which marks guesses but explains none", mark_guesses, rounds=1)


def test_a_folder_of_expert_games(race, small, tmp_path):
    """The command, as a player runs it. Of the 1,000 files, 50 differ."""
    kinds, games = (2, 2) if small else (50, 1000)
    files = [hasty_win(16, 30, 99, seed) for seed in range(kinds)]
    for number in range(games):
        (tmp_path / f"{number}.evf").write_bytes(files[number % kinds])
    command = [sys.executable, "-m", "minesweeper", "review", tmp_path, "--json", "--jobs=2"]
    printed = race.ours(lambda: subprocess.check_output(command), rounds=1)
    assert printed.count(b'"status": "ok"') == games
    race.note(f"{race.seconds:.3g} s for {games:,} games in two processes")
