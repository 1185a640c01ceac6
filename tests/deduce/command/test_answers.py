import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import deduce
from benchmarks import workloads
from deduce.command.answer import Answer
from deduce.command.text import answer_lines
from deduce.drawing.text import Screen, as_text

ROOT = Path(__file__).parents[3]


def test_the_three_exercises(run):
    code, out, err = run("data/lista_1.txt", "data/lista_2.txt", "data/lista_3.txt", "--json")
    first, second, third = map(json.loads, out.splitlines())
    assert (code, err) == (1, "")
    assert (first["mines"], first["safe"]) == ([[1, 3]], [[1, 0], [1, 1], [1, 2]])
    assert second == {
        "file": "data/lista_2.txt",
        "status": "ok",
        "rows": 4,
        "cols": 4,
        "mine_limits": {"min": 0, "max": 3, "assumed": True, "density": None},
        "mines": [[1, 3], [2, 0], [3, 0]],
        "safe": [[0, 3]],
        "unknown": [],
        "by_count": [],
        "wrong_flags": [],
        "notes": [],
        "cut": [],
    }
    assert (third["status"], third["uses_count"]) == ("contradiction", False)
    assert third["clues"] == [[2, 1], [3, 1]]
    assert "needs a mine at (2,2), and the 0 at (3,1) forbids it" in third["message"]


def test_verdicts_that_rest_on_an_assumed_count_are_marked(run, file):
    path = file("[[-1,-1,-1],[-1,3,-1],[-1,-1,-1],[-1,-1,-1]]")
    out = run(path)[1]
    assert "S# S# S#" in out and "Warning" in out and "at most 3 (assumed)" in out
    out = run(path, "--mines", 3)[1]
    assert "S# S# S#" in out and "Warning" not in out and "exactly 3" in out
    assert "S#" not in run(path, "--max-mines", "any")[1]


def test_a_contradiction_from_the_default_names_both_options(run, file):
    code, out, _ = run(file(workloads.midgame(16, 30, 99, 0)[0].tolist()))
    assert code == 1
    assert "--mines N" in out and "--max-mines any" in out


def test_mines_left_counts_flags_and_shown_mines(run, file):
    path = file("???*\n1221\n".replace("1221", "1--1"))
    answer = json.loads(run(path, "--mines-left", -2, "--json")[1])
    assert answer["mine_limits"] == {"min": 2, "max": 2, "assumed": False, "density": None}
    assert answer["wrong_flags"] == [[0, 2]]


def test_the_options_add_their_keys(run, file):
    answer = json.loads(run("data/lista_1.txt", "--probabilities", "--explain", "1,1", "--json")[1])
    assert answer["probabilities"][2] == [0.5, None, None, None]
    keys = ["cell", "verdict", "clues", "uses_count", "regions", "message", "steps"]
    assert list(answer["reason"]) == keys
    assert json.loads(run(file("--\n11"), "--hint", "--json")[1])["reason"] is None
    assert json.loads(run(file("--\n11"), "--best-move", "--json")[1])["best_move"]["risk"] == 0.5
    assert "a guess is needed" in run(file("--\n11"), "--hint")[1]


def test_several_questions_settle_the_position_once(run):
    with mock.patch("deduce.analysis.settle", wraps=deduce.analysis.settle) as settle:
        assert run("data/midgame.mine", "--hint", "--probabilities", "--best-move")[0] == 0
    assert settle.call_count == 1


def test_next_safe_leads_to_a_click(run, file):
    answer = json.loads(run("data/midgame.mine", "--next-safe", "--json")[1])
    assert answer["reason"]["cell"] in answer["safe"]
    assert list(answer["reason"]["steps"][-1]) == [
        "clues",
        "mines",
        "safe",
        "uses_count",
        "regions",
        "message",
    ]
    assert json.loads(run(file("--\n11"), "--next-safe", "--json")[1])["reason"] is None
    assert "a guess is needed" in run(file("--\n11"), "--next-safe")[1]
    assert "No cell is left to open" in run(file("-1\n11"), "--next-safe")[1]


def test_a_best_move_says_why(run, file):
    move = json.loads(run(file("--\n11"), "--best-move", "--json")[1])["best_move"]
    assert (move["progress"], move["win_chance"], move["unavoidable"]) == (0, 0.5, True)
    assert move["message"][1:] in run(file("--\n11"), "--best-move")[1]


def test_a_shown_mine_is_explained_with_the_mines_hidden_again(run, file):
    answer = json.loads(run(file("*-*\n121"), "--explain", "0,0", "--json")[1])
    assert (answer["reason"]["verdict"], len(answer["reason"]["clues"])) == ("mine", 2)
    assert "hidden again" in answer["notes"][-1]
    assert "(0,0) is unknown" in run(file("*-\n11"), "--explain", "0,0")[1]


def test_a_limit_on_the_odds_keeps_the_verdicts(run, file, monkeypatch):
    arguments = file("-1-1--1-1--1-\n" + "-" * 13), "--mines", 3, "--json"
    whole = json.loads(run(*arguments)[1])
    out_of_memory = mock.Mock(side_effect=deduce.LimitReached("out of memory"))
    monkeypatch.setattr("deduce.analysis.Analysis._outlook", out_of_memory)
    cut = json.loads(run(*arguments, "--probabilities")[1])
    assert (cut["status"], cut["undecided"]) == ("incomplete", [])
    assert all(cut[key] == whole[key] != [] for key in ("safe", "unknown", "by_count"))


def test_a_wrong_count_on_a_real_board_lists_no_clues(run, file):
    out = run(file(workloads.midgame(16, 30, 99, 0)[0].tolist()), "--mines", 30)[1]
    assert "which is too low" in out and "[" not in out and " at (" not in out


def test_the_two_layouts_of_an_unknown_cell(run, file):
    out = run(file("--\n11"), "--explain", "0,1")[1]
    assert (
        out.index("With a") < out.index("0  . (*)") < out.index("Without") < out.index("0  * (.)")
    )


def test_a_board_that_fits_the_screen_has_all_its_cells_listed(run, file):
    assert "(5,4) (5,5)\n" in run(file("------\n" * 6))[1]


def test_a_picture_marks_only_the_wrong_flags(run, file):
    for rows, is_wrong in ("?--\n121", False), ("-?-\n121", True):
        run(file(rows), "--image", "out.svg")
        assert ("wrong flag" in Path("out.svg").read_text()) == is_wrong


def test_text_never_rounds_an_unknown_cell_to_a_certainty(run, file):
    path = file(np.full((20, 20), -1).tolist())
    assert run(path, "--mines", 1, "--probabilities")[1].count("<1%") == 400
    assert run(path, "--mines", 399, "--probabilities")[1].count(">99%") == 400


def test_a_time_limit_gives_exit_3(run):
    code, out, _ = run("data/lista_1.txt", "--time-limit", 0, "--json")
    assert (code, json.loads(out)["status"], len(json.loads(out)["undecided"])) == (
        3,
        "incomplete",
        10,
    )
    assert "Undecided (10)" in run("data/lista_1.txt", "--time-limit", 0)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lista_1.txt"], "did you mean data/lista_1.txt?"),
        (["data"], "directory"),
        (["pyproject.toml"], "pyproject.toml, line"),
        (["data/lista_1.txt", "--mines", "-1"], "0 or more"),
        (["data/lista_1.txt", "--mines", "1", "--cropped"], "not allowed"),
        (["data/lista_1.txt", "--cut", "top", "--min-mines", "1"], "not allowed"),
        (["data/lista_1.txt", "--cut", "top", "--whole"], "not allowed"),
        (["data/lista_1.txt", "--cut", "up"], "top, bottom, left or right"),
        (["data/lista_1.txt", "--density", "20"], "between 0 and 1"),
        (["data/lista_1.txt", "--density", "nan"], "between 0 and 1"),
        (["data/lista_1.txt", "--mines", "3", "--min-mines", "1"], "not allowed"),
        (["data/lista_1.txt", "--min-mines", "3", "--max-mines", "2"], "is above"),
        (["data/lista_1.txt", "--explain", "9,9"], "off the 4x4 board"),
        (["data/lista_1.txt", "--explain", "3,3"], "revealed"),
        (["data/lista_1.txt", "--dimacs", "data/lista_1.txt"], "overwrite"),
        (["--image", "data/lista_2.txt", "data/lista_1.txt"], "a file to write"),
        (["data/lista_1.txt", "--mines-left", "-5"], "more flags"),
        (["data/lista_1.txt", "--dimacs", "nowhere/out.cnf"], "nowhere/out.cnf"),
        (["data/lista_1.txt", "data/lista_2.txt", "--image", "out.svg"], "several"),
    ],
)
def test_mistakes_give_one_line_and_exit_2(run, arguments, cause):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("text", ["1 3\n1 -1 -1", "1--"])
def test_a_part_of_a_board_gets_odds_and_a_guess_under_a_density(run, file, text):
    part = file(text)
    answer = json.loads(run(part, "--cut", "right, Top", "--probabilities", "--json")[1])
    assert answer["cut"] == ["top", "right"]
    assert answer["mine_limits"] == {"min": 0, "max": None, "assumed": False, "density": 0.2}
    assert answer["probabilities"] == [[None, pytest.approx(1 / 3), pytest.approx(0.2)]]
    assert "Warning" not in run(part, "--cut", "top")[1]
    out = run(part, "--cut", "top", "--best-move")[1]
    assert "odds assume that 20%" in out and "--mines" not in out
    out = run(part, "--cut", "top", "--best-move", "--density", 0.5)[1]
    assert "guess (0,1)" in out and "density 0.5 (cut: top)" in out and "Warning" not in out


@pytest.mark.parametrize(
    ("options", "words", "formula"),
    [
        (["--min-mines", 3], "at least 3", "3 <= x1 + x2 + x3 + x4\n"),
        (["--min-mines", 3, "--max-mines", 4], "3 to 4", "3 <= x1 + x2 + x3 + x4 <= 4\n"),
    ],
)
def test_a_least_count_proves_mines(run, file, options, words, formula):
    out = run(file("1 5\n-1 1 -1 -1 -1"), *options, "--queries")[1]
    assert "Mines (2): (0,3) (0,4)" in out and f"Mine count: {words}" in out and formula in out


def test_each_file_is_answered_even_if_one_fails(run):
    code, out, _ = run("missing.txt", "data/lista_1.txt", "--json")
    assert (code, [json.loads(line)["status"] for line in out.splitlines()]) == (2, ["error", "ok"])


def test_control_characters_stay_text(run, file):
    _, out, err = run(file("-1 1", "a\x1b[2J\n"), file("-1 \x1b[2J\x9b", "b\x07"))
    assert (out + err).replace("\n", "").isprintable()
    assert r"a\x1b[2J\n" in out


def test_a_contradiction_is_drawn_and_written_too(run, tmp_path):
    image, cnf = tmp_path / "out.svg", tmp_path / "out.cnf"
    assert run("data/lista_3.txt", "--image", image, "--dimacs", cnf)[0] == 1
    assert "clue that clashes" in image.read_text()
    assert "p cnf" in cnf.read_text()


@pytest.mark.parametrize(("cols", "columns"), [(12, 80), (30, 80), (120, 1000), (500, 80)])
def test_labels_line_up_within_the_screen(cols, columns):
    view = np.full((12, cols), -1)
    view[11, 11] = 2
    position = deduce.Position(view, mines=deduce.ANY)
    answer = Answer("file", position, verdicts=deduce.classify(position))
    lines = as_text(answer_lines(answer, position, Screen(columns, 60))).splitlines()
    at = next(line for line in lines if line.startswith("11 ")).index("2")
    labels = [line for line in lines if line.startswith(("    ", "   0"))]
    assert "11" in ("".join(line[at] for line in labels).strip(), labels[0][at - 1 : at + 1])
    assert ("--json" in "".join(lines)) == (cols == 500)
    assert max(map(len, lines)) <= columns


def command(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "deduce", *arguments], cwd=ROOT, **pipes, **options
    )


def test_standard_input_under_an_ascii_locale():
    process = command("-", env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    out, err = process.communicate("Café\n\u22121 1".encode())
    assert (process.returncode, err) == (0, b"")
    assert b"Mines (1): (0,0)" in out


def test_a_closed_pipe_gives_no_traceback():
    with command("-") as process:
        process.stdout.close()
        process.stdin.write(b"-1 2")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("closed", "file", "code"),
    [(0, "-", 2), (1, "data/lista_3.txt", 1), (2, "data/lista_1.txt", 0)],
)
def test_a_closed_stream_gives_no_traceback(closed, file, code):
    process = command(file, preexec_fn=lambda: os.close(closed))
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == code


def test_ctrl_c_gives_exit_130(file):
    hard = file(workloads.scattered(150, 150, 9000, 0, 0.5)[0].tolist())
    arguments = "data/lista_1.txt", hard, "--json", "--max-mines", "any", "--probabilities"
    # Under `pytest &` the child would inherit an ignored SIGINT.
    process = command(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
    finally:
        process.kill()


def test_an_exercise_loads_only_what_its_verdicts_need():
    with command("data/lista_1.txt", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        loaded = {line.split()[-1] for line in process.communicate()[1].decode().splitlines()}
    assert "deduce.analysis" in loaded
    heavy = {"PIL", "rich", "numpy.random", "xml", "deduce.guessing", "deduce.explaining"}
    assert not loaded & (heavy | {"deduce.screenshots.reading", "deduce.working.queries"})


def test_redirected_output_is_utf_8_whatever_the_code_page():
    process = command("-", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    out, _ = process.communicate("⬜⬜⬜\n121".encode())
    assert "'⬜'" in out.decode()
