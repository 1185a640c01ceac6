import io
import json

import numpy as np
import pytest
from scipy import ndimage, optimize

from benchmarks import workloads
from minesweeper import Minesweeper, layouts, noguess
from minesweeper.commands.main import main
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures.board import figures_of


def clears_by_integer_programming(layout, start):
    """Replays with the engine, and SciPy's MILP solver in place of `deduce`."""
    game, cells = Minesweeper.from_layout(layout), np.argwhere(np.ones_like(layout))
    near = abs(cells[:, None] - cells).max(axis=2) <= 1
    game.open_cell(*start)
    while game.get_game_status().name == "IN_PROGRESS":
        view = game.view().ravel()
        closed, clues = view < 0, view >= 0
        matrix = np.vstack([near[clues], closed]) & closed
        totals = [*view[clues], layout.sum()]
        # Ask for as many mines as can be among the candidates, until none can be one.
        safe = closed.copy()
        while safe.any():
            result = optimize.milp(
                -1.0 * safe, constraints=(matrix, totals, totals), integrality=1, bounds=(0, 1)
            )
            if not (safe & (result.x > 0.5)).any():
                break
            safe &= result.x < 0.5
        if not sum(game.open_cell(*cell) for cell in cells[safe]):
            return False
    return game.get_game_status().name == "VICTORY"


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "start"),
    [
        (9, 9, 10, (4, 4)),
        (8, 11, 30, (0, 0)),
        (7, 6, 25, (3, 5)),
        (1, 12, 3, (0, 4)),
        (8, 2, 4, (0, 0)),
        (3, 3, 5, (0, 0)),
        (4, 4, 0, (1, 1)),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_generated_boards_clear_under_an_independent_solver(rows, cols, mines, start, seed):
    layout = noguess.generate(rows, cols, mines, start, seed)
    assert (layout.shape, layout.dtype, layout.sum()) == ((rows, cols), bool, mines)
    assert workloads.box_counts(layout)[start] == 0
    assert clears_by_integer_programming(layout, start)
    assert np.array_equal(layout, noguess.generate(rows, cols, mines, start, seed))


def test_solvable_agrees_with_the_independent_solver():
    boards = [workloads.random_layout(5, 7, 5, seed) for seed in range(60)]
    answers = [noguess.solvable(layout, (0, 0)) for layout in boards]
    assert answers == [clears_by_integer_programming(layout, (0, 0)) for layout in boards]
    assert set(answers) == {True, False}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((2, 2, 1, (0, 0)), "room for 0"),
        ((9, 9, 73, (4, 4)), "room for 72"),
        ((2, 9, 3, (0, 0)), "coin toss"),
    ],
)
def test_impossible_requests_fail_with_the_reason(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        noguess.generate(*arguments)


def test_the_search_gives_up_rather_than_hand_out_a_guess(monkeypatch):
    monkeypatch.setattr("minesweeper.noguess.search._WORK", 1000)
    monkeypatch.setattr("minesweeper.noguess.search._WORK_PER_CELL", 0)
    with pytest.raises(ValueError, match="found no"):
        noguess.generate(16, 30, 200, (8, 8), seed=0)


@pytest.mark.parametrize("mines", [0, 10, 60, 400])
def test_3bv_is_openings_plus_cells_beside_none(mines):
    layout = workloads.random_layout(16, 25, mines, 1)
    zeros = workloads.box_counts(layout) == 0
    lone = ~layout & ~workloads.touching(zeros)
    assert three_bv(layout) == ndimage.label(zeros, np.ones((3, 3)))[1] + lone.sum()


@pytest.mark.parametrize("format", ["text", "mbf", "tatham"])
def test_generate_then_check(format, tmp_path, capsys):
    path = str(tmp_path / "board")
    size = ["--rows", "8", "--cols", "11", "--mines", "25", "--start", "2,7"]
    assert (
        main(["generate", *size, "--no-guess", "--seed", "1", "--format", format, "-o", path]) == 0
    )
    assert ("2,7" in capsys.readouterr().out) == (format == "mbf")
    assert main(["check", path, "--json"]) == 0
    known = (
        {"start": None, "no_guess": None, "difficulty": None}
        if format == "mbf"
        else {"start": [2, 7], "no_guess": True, "difficulty": noguess.grade(*layouts.read(path))}
    )
    facts = {"rows": 8, "cols": 11, "mine_count": 25, "3bv": three_bv(layouts.read(path)[0])}
    facts |= figures_of(layouts.read(path)[0])._asdict()
    assert json.loads(capsys.readouterr().out) == facts | known
    assert main(["check", path, "--start", "2,7", "--explain", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["no_guess"] and answer["steps"]
    assert all(len(step["clues"]) > 1 or step["uses_count"] for step in answer["steps"])


def test_check_shows_where_logic_sticks(tmp_path, capsys):
    (path := tmp_path / "toss.txt").write_text("*.\n..\n..\n# start 2,0\n")
    assert main(["check", str(path)]) == 0
    assert "0  -  -\n1  1  1\n2  0  0" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    [
        "generate --rows 300 --cols 9 --mines 9 --format mbf",
        "generate --rows 2 --cols 9 --mines 2 --format tatham",
        "generate --rows 9",
        "generate --start 9,0",
        "generate --rows 2 --cols 2 --mines 1 --no-guess",
    ],
)
def test_a_refused_request_leaves_the_old_file(arguments, tmp_path, capsys):
    (path := tmp_path / "board").write_text("old")
    assert main([*arguments.split(), "-o", str(path)]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("board", "old")]


@pytest.mark.parametrize("format", ["json", "tatham"])
def test_check_goes_through_a_file_of_many_boards(format, tmp_path, capsys):
    path = str(tmp_path / "boards")
    assert (
        main(
            [
                "generate",
                "--difficulty",
                "medium",
                "--count",
                "3",
                "--seed",
                "1",
                "--format",
                format,
                "-o",
                path,
            ]
        )
        == 0
    )
    with open(path, "a") as file:
        file.write("damaged\n")
    assert main(["check", path, "--json"]) == 2
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["board"] for answer in answers] == [f"{path}, line {n}" for n in (1, 2, 3, 4)]
    assert [answer.get("difficulty") for answer in answers] == ["medium"] * 3 + [None]


def test_a_board_is_written_where_standard_output_takes_only_text(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.StringIO())
    assert main(["generate", "-o", str(tmp_path / "board.txt")]) == 0
    assert layouts.read(tmp_path / "board.txt")[0].sum() == 10
