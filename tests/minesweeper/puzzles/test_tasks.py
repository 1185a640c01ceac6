import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import deduce
from minesweeper import puzzles
from minesweeper.commands.main import main
from minesweeper.puzzles.identity import split_of

# Mines at (0,0) and (0,2), with (0,1) safe.
ONE_TWO_ONE = [[-1, -1, -1], [1, 2, 1]]
RIGHT = "<answer>(0, 0) (0, 2)</answer>"


def task_of(kind, view=ONE_TWO_ONE, mines=2):
    line = {"kind": kind, "view": view, "mine_count": mines, "difficulty": "medium"}
    return puzzles.Task.from_json(line)


def lines_of(capsys, arguments):
    assert main(["puzzles", "--json", *arguments.split()]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "reply", "score"),
    [
        ("puzzle", "<ANSWER>\n[[0,2], [0,0],[ 0 , 2 ]]\n</Answer> Done.", 1),
        ("puzzle", f"<answer>(0,1)</answer> No, wait: {RIGHT}", 1),
        ("puzzle", f"Put it inside <answer>. So: {RIGHT} and </answer> ends it", 1),
        ("puzzle", f"{RIGHT} No, wait: <answer>(0,1)</answer>", 0),
        ("puzzle", "(0, 0) (0, 2)", 0),
        ("puzzle", "<answer>(0, 0) (0, 2)", 0),
        ("puzzle", "<answer>(0, 0)</answer>", 0),
        ("puzzle", "<answer>(0, 0) (0, 1) (0, 2)</answer>", 0),
        ("puzzle", "<answer>(0, 0) not (0, 2)</answer>", 0),
        ("puzzle", "<answer>(0, 0) (-0, 2)</answer>", 0),
        ("puzzle", "<answer>(0, 0, 0) (2)</answer>", 0),
        ("puzzle", None, 0),
        ("exercise", "<answer>Safe: [0,1]\nMINES : (0,2),(0,0)</answer>", 1),
        ("exercise", "<answer>safe: (0,0) (0,2) mines: (0,1)</answer>", 0),
        ("exercise", "<answer>mines: (0,0) (0,2) safe: (0,1) (1,1)</answer>", 0),
        ("exercise", "<answer>(1,1) mines: (0,0) (0,2) safe: (0,1)</answer>", 0),
        ("exercise", "<answer>mines: (0,0) (0,2) safe:</answer>", 0),
        ("next_safe", "<answer>(0,1) (0,1)</answer>", 1),
        ("next_safe", "<answer>0, 1</answer>", 1),
        ("next_safe", "<answer>(1,0)</answer>", 0),
        ("next_safe", "<answer>(0,0) (0,1) (0,2)</answer>", 0),
        ("next_safe", "<answer></answer>", 0),
    ],
)
def test_only_the_last_answer_counts_and_it_must_be_exact(kind, reply, score):
    assert task_of(kind).score(reply) == score


@pytest.mark.parametrize("piece", ["(", "( ", "9", "(1, ", "<answer>", "safe ", "\ud800", "İ"])
def test_a_long_odd_reply_scores_nothing(piece):
    assert task_of("puzzle").score(f"<answer>({piece * 200_000},0)</answer>") == 0


@given(st.text(" (),[]012-x:\n"))
def test_text_before_the_answer_changes_nothing(text):
    assert task_of("puzzle").score(f"<answer>{text}</answer>{text}{RIGHT}") == 1


@pytest.mark.parametrize("kind", ["puzzle", "exercise", "next_safe"])
def test_a_prompt_holds_its_board_and_scores_nothing_itself(kind):
    task = pickle.loads(pickle.dumps(puzzles.make(kind, seed=3)))
    assert (task.score(task.answer), task.score(task.prompt)) == (1, 0)
    assert task.score(task.prompt + task.answer) == 1
    board = task.prompt.split("\n\n")[1]
    assert np.array_equal(deduce.parse(board).view, task.position.view)
    assert f"{'at most' if kind == 'exercise' else 'exactly'} {task.mine_count} mine" in task.prompt


def test_an_id_and_a_split_never_change_and_ignore_turns_and_mirrors():
    view = np.array([[-1, -1, -1], [1, 2, -1]])
    copies = [np.rot90(side, turns) for side in (view, view.T) for turns in range(4)]
    assert {task_of("exercise", copy).id for copy in copies} == {"dac84e56984d2e33"}
    assert {split_of(copy) for copy in copies} == {"test"}
    others = [("puzzle", view), ("exercise", view, 3), ("exercise", view.reshape(3, 2))]
    assert "dac84e56984d2e33" not in {task_of(*other).id for other in others}


def test_a_fifth_of_all_boards_are_for_testing():
    views = np.random.default_rng(0).integers(-1, 4, (3000, 4, 4))
    assert 540 < [split_of(view) for view in views].count("test") < 660


def test_the_splits_share_no_board_and_the_lines_no_id(capsys):
    ids = []
    for split in ("train", "test"):
        text = lines_of(
            capsys, f"--exercises --difficulty hard --split {split} --count 30 --seed 1 --jobs 1"
        )
        ids += [json.loads(line)["id"] for line in text.splitlines()]
    assert len(set(ids)) == 60


def test_any_number_of_jobs_gives_the_same_lines(capsys):
    texts = {lines_of(capsys, f"--kind exercise --count 20 --seed 2 --jobs {n}") for n in (1, 3)}
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"kind": "riddle"}, "kind must be one of puzzle, exercise, next_safe"),
        ({"kind": "puzzle", "pattern": "1-1"}, "only a task of the kind next_safe"),
        ({"kind": "next_safe", "pattern": "2-2"}, "pattern must be one of one clue, 1-1"),
        ({"kind": "next_safe", "pattern": "1-2", "difficulty": "easy"}, "is medium, never easy"),
        ({"kind": "puzzle", "split": "dev"}, "train, test"),
        ({"kind": "puzzle", "rows": 4}, "both rows and cols"),
        ({"kind": "next_safe", "rows": 2, "cols": 2, "pattern": "1-2-1"}, "no 1-2-1 drills of 2x2"),
    ],
)
def test_a_task_that_cannot_be_is_refused_with_the_reason(options, reason, monkeypatch):
    monkeypatch.setattr("minesweeper.puzzles.orders._WORK", 0)
    with pytest.raises(ValueError, match=reason):
        puzzles.make(**options)


@pytest.fixture
def score(capsys, tmp_path):
    """Six tasks, and a function that scores some lines of replies to them."""
    tasks, replies = tmp_path / "tasks.jsonl", tmp_path / "replies.jsonl"
    tasks.write_text(text := lines_of(capsys, "--kind exercise --count 6 --seed 1"))

    def score(lines):
        replies.write_text("".join(f"{json.dumps(line)}\r\n" for line in lines), "utf-8-sig")
        return main(["score", str(tasks), str(replies), "--json"]), *capsys.readouterr()

    return [json.loads(line) for line in text.splitlines()], score


def test_a_missing_reply_is_wrong_and_an_unknown_id_is_named(score):
    tasks, score = score
    replies = [{"id": task["id"], "reply": task["answer"]} for task in tasks[:4]]
    replies[1]["reply"] = tasks[1]["prompt"]
    code, out, err = score([*replies, {"id": "stray\x1b", "reply": ""}])
    result = json.loads(out)
    assert (code, result["tasks"], result["answered"], result["accuracy"]) == (0, 6, 4, 0.5)
    assert result["interval"] == pytest.approx([0.1876, 0.8124], abs=1e-4)
    by_grade = {grade: part["accuracy"] for grade, part in result["by_difficulty"].items()}
    grades = np.array([task["difficulty"] for task in tasks])
    right = np.array([1, 0, 1, 1, 0, 0])
    assert by_grade == {grade: right[grades == grade].mean() for grade in grades}
    assert "stray\\x1b" in err


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([{"id": "a", "reply": ""}] * 2, "line 2: the id 'a' is repeated from line 1"),
        ([{"id": "a", "response": ""}], 'line 1: "reply" must be there'),
        ([["a", ""]], 'line 1: expected an object with an "id"'),
    ],
)
def test_replies_that_are_unclear_are_refused(score, lines, reason):
    code, out, err = score[1](lines)
    assert (code, out) == (2, "") and reason in err
