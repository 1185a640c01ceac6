import json
import random

import numpy as np
import pytest

from benchmarks import workloads
from deduce.limits import Stopped, watching
from deduce.playing import Rule
from minesweeper import layouts, noguess
from minesweeper.commands.main import main
from minesweeper.engine.three_bv import three_bv
from minesweeper.referee import Referee
from tests.minesweeper import plain_grader


def lines_of(capsys, arguments):
    assert main(arguments.split()) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("sweep_margin", [1, 1000], ids=["in bulk", "cell by cell"])
def test_grades_and_steps_agree_with_the_plain_definition(sweep_margin, monkeypatch):
    monkeypatch.setattr("deduce.playing.front._SWEEP_MARGIN", sweep_margin)
    met = set()
    sizes = [(6, 7, 7), (5, 9, 9), (1, 9, 2), (9, 1, 2), (7, 2, 2), (3, 3, 1), (2, 2, 3)]
    for seed, size in enumerate(sizes * 10 + sizes[:2] * 40):
        layout = workloads.random_layout(*size, seed)
        numbers = np.where(layout, 9, workloads.box_counts(layout))
        start = divmod(int(numbers.argmin() if seed % 9 else numbers.argmax()), size[1])
        steps = plain_grader.board_steps(layout, start)
        met.add(grade := noguess.grade(layout, start))
        assert grade == (steps and plain_grader.word(steps))
        playout = Referee(layout, start).playout
        playout.advance()
        assert steps in (None, list(playout.steps.values()))
    assert met >= {None, "easy", "medium", "hard"}


@pytest.mark.parametrize("difficulty", noguess.GRADES)
def test_a_board_has_the_grade_asked_for(difficulty):
    requests = [(12, 12, 26, (6, 6)), (8, 8, 12, (0, 0)), (7, 10, 18, (3, 5))]
    for seed, (rows, cols, mines, start) in enumerate(
        requests[:1] * 2 if difficulty == "fiendish" else requests * 3
    ):
        layout = noguess.generate(rows, cols, mines, start, seed, difficulty=difficulty)
        assert (layout.sum(), workloads.box_counts(layout)[start]) == (mines, 0)
        assert plain_grader.grade(layout, start) == noguess.grade(layout, start) == difficulty


def test_a_game_goes_on_truly_after_any_mines_are_moved():
    for seed in range(60):
        referee = Referee(noguess.generate(6, 8, 12, (0, 0), seed), (0, 0))
        playout, pick = referee.playout, random.Random(seed).choice
        for _ in range(4):
            playout.step(Rule.TWO_CLUES)
            cells = referee.layout.ravel()
            referee.move_mines([pick(np.flatnonzero(kind).tolist()) for kind in (cells, ~cells)])
            view, layout = playout.position().view, referee.layout
            assert np.array_equal(view[view >= 0], workloads.box_counts(layout)[view >= 0])
            assert not (playout.proven_mines & ~layout).any() and not layout[view >= 0].any()
            assert playout.opened_count() == (view >= 0).sum()
            assert all(layout.flat[list(at)].sum() == need for need, at in playout.constraints())


def test_a_grade_that_cannot_be_had_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr("minesweeper.noguess.search._WORK_TO_FIND_STEPS", -140_000)
    with pytest.raises(ValueError, match=r"no hard 5x5 layout of 1 mine .* a lower difficulty"):
        noguess.generate(5, 5, 1, (2, 2), 0, difficulty="hard")
    with pytest.raises(ValueError, match="easy, medium, hard, fiendish, not 'Hard'"):
        noguess.generate(9, 9, 10, (4, 4), difficulty="Hard")


def test_the_search_can_be_stopped():
    calls = iter(range(10**9))
    with pytest.raises(Stopped), watching(stop=lambda: next(calls) > 50):
        noguess.generate(5, 5, 0, (2, 2), difficulty="fiendish")


def test_generate_streams_boards_with_their_facts(capsys, tmp_path):
    request = "generate --difficulty medium --seed 2026-12-25 --format"
    lines = lines_of(capsys, f"{request} json --count 4")
    assert len(set(lines)) == 4
    for line, game_id in zip(lines, lines_of(capsys, f"{request} tatham --count 4"), strict=True):
        layout, start = layouts.read(game_id)
        size = {"rows": 9, "cols": 9, "mines": np.argwhere(layout).tolist(), "start": [4, 4]}
        assert json.loads(line) == size | {"3bv": three_bv(layout), "difficulty": "medium"}
        assert plain_grader.grade(layout, start) == "medium"
    assert lines_of(capsys, f"{request} json") == lines[:1]
    assert lines_of(capsys, f"{request.replace('25', '26')} json") != lines[:1]
    assert main([*request.split()[:-1], "--count", "4", "-o", str(tmp_path / "b.jsonl")]) == 0
    assert (tmp_path / "b.jsonl").read_text().splitlines() == lines


def test_plain_boards_say_whether_they_need_a_guess(capsys):
    boards = map(json.loads, lines_of(capsys, "generate --count 30 --seed 1 --format json"))
    assert {None, "easy"} <= {board["difficulty"] for board in boards}


def test_one_unlucky_search_does_not_end_a_series(capsys, monkeypatch):
    generate, fails = noguess.generate, iter([False, True, True, False] + [True] * 11)

    def unlucky(*arguments, **options):
        if next(fails):
            raise ValueError("found no board")
        return generate(*arguments, **options)

    monkeypatch.setattr(noguess, "generate", unlucky)
    assert main(["generate", "--no-guess", "--count", "3", "--format", "tatham"]) == 2
    printed, complaint = capsys.readouterr()
    assert (printed.count("\n"), complaint) == (2, "minesweeper: found no board\n")


def test_a_count_needs_a_format_of_lines(capsys):
    assert main(["generate", "--count", "2"]) == 2
    assert "--format json" in capsys.readouterr().err


@pytest.mark.parametrize("option", [["--count", "0"], ["--seed", ""], ["--difficulty", "evil"]])
def test_bad_options_are_named(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["generate", *option])
    assert option[0] in capsys.readouterr().err


def test_check_grades_each_board_and_goes_on_past_a_damaged_one(capsys, tmp_path):
    (toss := tmp_path / "toss.txt").write_text("*.\n..\n..\n# start 2,0\n")
    boards = ["3x3:0,2,ua00", str(tmp_path / "missing.txt"), str(toss)]
    assert main(["check", *boards, "--json", "--explain"]) == 2
    printed, complaint = capsys.readouterr()
    answers = [json.loads(line) for line in printed.splitlines()]
    assert [answer["board"] for answer in answers] == boards
    assert [answer.get("difficulty", "none") for answer in answers] == ["medium", "none", None]
    assert "missing.txt" in complaint and "missing.txt" in answers[1]["error"]
    assert main(["check", *boards[::2]]) == 0
    one, two, _ = plain_grader.board_steps(*layouts.read(boards[0]))
    assert f"medium: {one} steps by one clue, {two} step by two" in capsys.readouterr().out
