import json
import re

import numpy as np
import pytest

import deduce
from deduce.playing import solution
from minesweeper import puzzles as tasks
from minesweeper.commands.main import main
from tests.minesweeper import plain_grader

RULES = {"easy": 1, "medium": 2, "hard": 3}


def made(capsys, arguments):
    assert main(["puzzles", "--json", "--seed", "1", *arguments.split()]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def assert_answers_and_grade(puzzle, least):
    view = np.array(puzzle["view"])
    steps, found = plain_grader.play(view, least, puzzle["mine_count"])
    cells = {True: [], False: [], None: []}
    for cell in np.argwhere(view < 0).tolist():
        cells[found.get(tuple(cell))].append(cell)
    assert [puzzle[key] for key in ("mines", "safe", "unknown")] == list(cells.values())
    assert puzzle["difficulty"] == plain_grader.word(steps)


@pytest.mark.parametrize("difficulty", [*RULES, None])
def test_a_puzzle_has_one_solution_its_grade_and_no_clue_to_spare(difficulty, capsys):
    option = f"--difficulty {difficulty}" if difficulty else ""
    puzzles = made(capsys, f"--rows 5 --cols 6 --mines 7 --count 6 {option}")
    assert [puzzle["difficulty"] for puzzle in puzzles] == (
        [difficulty] * 3 if option else [*RULES]
    ) * 2
    for puzzle in puzzles:
        assert (len(puzzle["mines"]), puzzle["mine_count"], puzzle["unknown"]) == (7, 7, [])
        assert_answers_and_grade(puzzle, 7)
        for row, col in np.argwhere(np.array(puzzle["view"]) >= 0):
            view = np.array(puzzle["view"])
            view[row, col] = -1
            _, found = plain_grader.play(view, 7, 7, strongest=RULES[puzzle["difficulty"]])
            assert list(found.values()).count(False) < (view < 0).sum() - 7


@pytest.mark.parametrize("difficulty", RULES)
def test_an_exercise_has_all_three_verdicts_under_either_count(difficulty, capsys):
    exercises = made(capsys, f"--exercises --count 25 --difficulty {difficulty}")
    assert len({str(exercise["view"]) for exercise in exercises}) == 25
    for exercise in exercises:
        assert (np.shape(exercise["view"]), exercise["mine_count"]) == ((4, 4), 3)
        assert all(exercise[key] for key in ("mines", "safe", "unknown"))
        assert exercise["difficulty"] == difficulty
        for least in (0, 3):
            assert_answers_and_grade(exercise, least)


@pytest.mark.parametrize(("size", "exercises"), [((6, 6, 8), False), ((5, 5, 4), True)])
def test_each_step_of_a_key_follows_from_the_clues_that_it_names(size, exercises):
    kind = "exercise" if exercises else "puzzle"
    for seed in range(24):
        puzzle = tasks.make(kind, rows=size[0], cols=size[1], mines=size[2], seed=seed)
        view, steps = puzzle.position.view, list(solution(puzzle.position))
        undecided, mines = set(map(tuple, np.argwhere(view < 0).tolist())), set()
        assert puzzle.steps[: -1 if exercises else None] == [step.words for step in steps]
        for words, new_mines, safe in steps:
            named = {(int(r), int(c)) for r, c in re.findall(r"he \d at \((\d),(\d)\)", words)}
            clues = [
                (
                    view[at] - len(plain_grader.around(at, mines)),
                    plain_grader.around(at, undecided),
                )
                for at in named
            ]
            left = size[2] - len(mines)
            uses_count = "count" in words or "No mine is left" in words
            limits = (0 if exercises else left, left) if uses_count else (-99, 99)
            found = plain_grader.decided(3, clues, undecided, *limits)
            told = dict.fromkeys(new_mines, True) | dict.fromkeys(safe, False)
            assert told and told.items() <= found.items(), words
            if puzzle.difficulty != "hard":
                assert len(named) <= RULES[puzzle.difficulty] and "count" not in words
            mines.update(new_mines)
            undecided -= set(told)
        assert sorted(undecided) == puzzle.verdicts.unknown


@pytest.mark.parametrize(("option", "signs"), [("", "●·?"), ("--exercises", "MS?")])
def test_a_sheet_holds_the_same_puzzles_and_their_answers_after_them(
    option, signs, capsys, tmp_path
):
    puzzles = made(capsys, f"--count 3 {option}")
    assert main(f"puzzles --count 3 --seed 1 {option} -o {tmp_path / 's.html'}".split()) == 0
    page = (tmp_path / "s.html").read_text("utf-8")
    assert not re.search("src=|href=|url\\(|@import|<script", page)
    for part, marks in zip(page.split("Answer key"), (["", "", ""], signs), strict=True):
        for table, puzzle in zip(re.findall("(?s)<table.*?</table>", part), puzzles, strict=True):
            expected = np.array(puzzle["view"]).astype(str)
            for verdict, mark in zip(("mines", "safe", "unknown"), marks, strict=True):
                for row, col in puzzle[verdict]:
                    expected[row, col] = mark
            assert re.findall("<td[^>]*>(.*?)</td>", table) == expected.ravel().tolist()
        assert part.count("<ol>\n<li>") == 3 * (marks is signs)


def test_the_text_is_what_deduce_reads(capsys, tmp_path):
    puzzles = made(capsys, "--count 2")
    assert main(["puzzles", "--count", "2", "--seed", "1"]) == 0
    (path := tmp_path / "puzzles.txt").write_text(capsys.readouterr().out)
    for position, puzzle in zip(deduce.read_all(path), puzzles, strict=True):
        assert np.argwhere(deduce.classify(position).is_mine).tolist() == puzzle["mines"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--difficulty fiendish", "nothing on paper is fiendish"),
        ("--rows 31 --cols 5", "at most 30"),
        ("--rows 5", "--cols"),
        ("--mines 49", "a mine and a clue"),
        ("--mines 0", "a mine and a clue"),
        ("--rows 1 --cols 2 --count 3", "only 2 different puzzles"),
        ("--rows 2 --cols 2 --exercises --difficulty easy", "no easy exercises of 2x2"),
        ("-o sheet.pdf", "not .pdf"),
    ],
)
def test_a_refusal_gives_the_reason_and_leaves_the_old_sheet(
    arguments, reason, capsys, tmp_path, monkeypatch
):
    monkeypatch.setattr("minesweeper.puzzles.orders._WORK", 0)
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "s.html").write_text("old")
    assert main(["puzzles", "--seed", "0", "-o", "s.html", *arguments.split()]) == 2
    assert reason in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_dash_prints_the_sheet(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["puzzles", "--count", "1", "-o", "-"]) == 0
    assert capsys.readouterr().out.startswith("<!DOCTYPE html>") and not list(tmp_path.iterdir())
