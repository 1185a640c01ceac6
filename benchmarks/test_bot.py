import pytest

from minesweeper import bot


@pytest.mark.parametrize(("strategy", "games"), [("fast", 1000), ("strong", 1000), ("deep", 100)])
def test_expert_games(race, small, strategy, games):
    games = 3 if small else games
    result = race.ours(lambda: bot.study(16, 30, 99, games, strategy, seed=0), rounds=1)
    assert result.games == games
    race.note(f"{result.games_per_second:.0f} games a second")
