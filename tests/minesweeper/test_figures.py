import json

import numpy as np
import pytest
from scipy import ndimage

from minesweeper import layouts
from minesweeper.commands.main import main
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures import dealing
from minesweeper.figures.board import figures_of
from tests.minesweeper.replays import encoders


def test_the_figures_of_random_boards_are_those_of_ms_toollib():
    toollib, rng = pytest.importorskip("ms_toollib"), np.random.default_rng(0)
    for shape in [(8, 8), (16, 16), (16, 30), (5, 23), (19, 4), (1, 12), (2, 2)] * 20:
        layout = rng.random(shape) < rng.uniform(0.03, 0.45)
        counts = ndimage.convolve(layout.astype(int), np.ones((3, 3), int), mode="constant")
        board = toollib.Board(np.where(layout, -1, counts).tolist())
        assert figures_of(layout) == (board.zini, board.hzini, board.op, board.isl)


def test_a_huge_board_has_openings_and_islands_but_no_zini():
    layout = np.random.default_rng(0).random((255, 256)) < 0.2
    box = np.ones((3, 3), bool)
    zeros = ~ndimage.binary_dilation(layout, box)
    lone = ~layout & ~ndimage.binary_dilation(zeros, box)
    groups = [ndimage.label(cells, box)[1] for cells in (zeros, lone)]
    assert figures_of(layout) == (None, None, *groups)


def test_dealing_passes_over_no_layout_that_is_in_range():
    stack = next(dealing.uniform_draws((8, 8, 10), (2, 5), np.random.default_rng(0)))[..., :300]
    assert (stack.sum(axis=(0, 1)) == 10).all() and not stack[2, 5].any()
    each = [stack[..., place].copy() for place in range(300)]
    wanted = [layout for layout in each if 8 <= three_bv(layout) <= 12]
    assert wanted and np.array_equal(list(dealing.in_range([stack], 8, 12)), wanted)


@pytest.mark.parametrize("kind", [[], ["--no-guess"]])
def test_generate_deals_in_a_range_to_standard_output(kind, capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["generate", "--3bv", "9-11", "--count=4", "--format=json", "--seed=1", "-o", "-"]
    assert main(command + kind) == main(command + kind) == 0
    boards = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    assert len(boards) == 8 and boards[:4] == boards[4:] and not list(tmp_path.iterdir())
    assert all(9 <= board["3bv"] <= 11 and (board["difficulty"] or not kind) for board in boards)


def test_generate_refuses_a_range_out_of_reach(capfd, monkeypatch):
    monkeypatch.setattr(dealing, "PATIENCE", 0)
    assert main(["generate", "--level=expert", "--3bv=1-20"]) == 2
    assert "no board with a 3BV of 1 to 20" in capfd.readouterr().err
    assert main(["generate", "--3bv=72-80"]) == 2
    assert "at most 71" in capfd.readouterr().err
    with pytest.raises(SystemExit):
        main(["generate", "--3bv=9-5"])


def test_check_gives_the_figures_of_each_game_of_a_set(capfd, tmp_path):
    games = [encoders.random_game(seed) for seed in range(2)]
    (path := tmp_path / "set.evfs").write_bytes(encoders.evfs(*map(encoders.evf4, games)))
    assert main(["check", str(path), "--json"]) == 0
    for game, line in zip(games, capfd.readouterr().out.splitlines(), strict=True):
        assert json.loads(line).items() >= figures_of(game.layout)._asdict().items()
    with pytest.raises(ValueError, match="a set of 2 games"):
        layouts.read(path)
