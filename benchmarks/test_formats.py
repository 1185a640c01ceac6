"""Reading a million cells, beside NumPy's reader and `json`, which check nothing."""

import json

import numpy as np
import pytest

import deduce


@pytest.fixture
def view(small):
    side = 100 if small else 1000
    return np.random.default_rng(0).choice([-1, -1, 0, 1, 2, 3], (side, side))


def test_huge_file(race, view, tmp_path):
    (path := tmp_path / "grid.txt").write_text(deduce.to_text(view))
    assert np.array_equal(race.ours(lambda: deduce.read(path)).view, view)
    race.peer("numpy.loadtxt", lambda: np.loadtxt(path, np.int8, skiprows=1))


def test_one_value_a_line(race, view, tmp_path):
    values = [*view.shape, *view.ravel().tolist()]
    (path := tmp_path / "column.txt").write_text("\n".join(map(str, values)))
    assert np.array_equal(race.ours(lambda: deduce.read(path), rounds=3).view, view)
    race.peer("numpy.loadtxt", lambda: np.loadtxt(path, np.int8, skiprows=2))


def test_huge_list(race, view, tmp_path):
    (path := tmp_path / "list.txt").write_text(deduce.to_text(view, "list"))
    assert np.array_equal(race.ours(lambda: deduce.read(path), rounds=3).view, view)
    race.peer("json and numpy.array", lambda: np.array(json.loads(path.read_text()), np.int8))


def test_a_log_is_refused(race, small):
    line = "2026-03-01 12:{:02}:07 INFO worker-{} finished job {} in 0.{} s\n"
    log = "".join(line.format(n % 60, n % 8, n, n) for n in range(200 if small else 20_000))

    def refuse():
        with pytest.raises(deduce.FormatError, match="no board"):
            deduce.parse(log)

    race.ours(refuse, rounds=3)
