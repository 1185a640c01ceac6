import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from minesweeper import GameStatus, Minesweeper
from minesweeper.engine.files import write_whole
from minesweeper.engine.record import Earlier, Move, Record
from tests.minesweeper.engine.test_game import games

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "saved-v1.npz"
VERSION_2 = VERSION_1.with_name("saved-v2.npz")


def reloaded(game, **options):
    game.save(file := io.BytesIO())
    return Minesweeper.load(io.BytesIO(file.getvalue()), **options)


def state(game):
    arrays = [array.tolist() for array in (game.mines, game.opened, game.flags, game.view())]
    facts = game.get_game_status(), game.mine_count, game.flag_count, game.exploded
    return arrays, facts, game.record and vars(game.record)


@given(games())
def test_a_game_saved_midway_plays_on_the_same(case):
    rows, cols, mines, moves = case
    game = twin = Minesweeper(rows, cols, mines)
    for number, (move, cell) in enumerate(moves):
        twin = reloaded(twin) if number % 5 == 0 else twin
        assert getattr(game, move)(*cell) == getattr(twin, move)(*cell)
    assert state(reloaded(twin)) == state(game)


def test_version_1_opens_whole():
    now = [1000.0]
    game = Minesweeper.load(VERSION_1, clock=lambda: now[0])
    now[0] += 2
    assert game.render_field() == ["...1-", "11.2-", "?1.1-"]
    assert (game.get_game_status(), game.get_game_time()) == (GameStatus.IN_PROGRESS, 14.5)


def test_version_2_opens_whole_and_saving_it_again_loses_nothing():
    game = reloaded(Minesweeper.load(VERSION_2))
    assert game.render_field() == ["...1-", "11.2-", "?1.1-"]
    assert vars(game.record) == {
        "moves": [
            ("open", (0, 0), 0.0),
            ("flag", (1, 4), 1.5),
            ("unflag", (1, 4), None),
            ("flag", (2, 0), 4.25),
        ],
        "earlier": None,
        "start": "protected",
        "no_guess": True,
        "difficulty": "medium",
        "aids": {"hints", "undo"},
        "attempt": 2,
        "terms": None,
        "unjudged": set(),
    }


@given(games())
def test_the_record_holds_just_the_moves_that_changed_the_board(case):
    rows, cols, mines, moves = case
    now, expected = [0], []
    game = Minesweeper(rows, cols, mines, clock=lambda: now[0])
    game.record = Record()
    for number, (move, cell) in enumerate(moves):
        game = reloaded(game, clock=lambda: now[0]) if number == 3 else game
        now[0] += 1
        before, seconds = game.render_field(), game.get_game_time()
        kind = {"open_cell": "open", "mark_cell": "unflag" if game.flags[cell] else "flag"}
        getattr(game, move)(*cell)
        if game.render_field() != before:
            expected.append(Move(kind.get(move, move), cell, seconds))
    assert reloaded(game).record.moves == expected


def test_a_chord_is_one_move_and_none_if_it_opens_nothing():
    game = Minesweeper(2, 4, [(0, 0), (0, 3)])
    game.record = Record()
    game.open_cell(1, 0)
    game.mark_cell(0, 0)
    assert (game.chord(1, 0), game.chord(1, 0), game.open_cell(1, 3)) == (2, 0, 1)
    assert [move.kind for move in game.record.moves] == ["open", "flag", "chord", "open"]


def test_an_opening_that_was_interrupted_leaves_a_record_that_loads(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    game = Minesweeper(1, 2, [(0, 0)])
    game.record = Record()
    monkeypatch.setattr(game, "_lose", interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.open_cell(0, 0)
    assert reloaded(game).record.moves == []


def test_a_record_that_began_midway_keeps_what_came_earlier():
    game = Minesweeper.load(VERSION_1)
    game.record = Record(earlier=Earlier(game.opened.copy(), game.flags.copy()))
    game.open_cell(1, 4)
    assert np.array_equal(reloaded(game).record.earlier, game.record.earlier)


def test_a_game_with_no_record_is_saved_so_that_older_releases_open_it():
    Minesweeper.load(VERSION_1).save(file := io.BytesIO())
    with np.load(io.BytesIO(file.getvalue())) as new, np.load(VERSION_1) as old:
        assert (new["version"], sorted(new)) == (1, sorted(old))


def test_a_read_only_file_is_never_replaced(tmp_path):
    (path := tmp_path / "kept").write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*kept"):
        write_whole(path, b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_the_clock_and_a_pending_first_click_are_kept():
    now = [0.0]
    game = Minesweeper(5, 5, 16, first_click="opening", clock=lambda: now[0])
    game.mark_cell(0, 0)
    now[0] = 7
    twin = reloaded(game, clock=lambda: 500 + now[0])
    now[0] = 9
    assert twin.get_game_time() == 9
    assert twin.open_cell(2, 2) == game.open_cell(2, 2) == 9


def test_a_path_is_used_as_given(tmp_path):
    Minesweeper(2, 2, 1).save(tmp_path / "game")
    assert [file.name for file in tmp_path.iterdir()] == ["game"]


@pytest.mark.parametrize("path", [VERSION_1, VERSION_2])
def test_every_cut_is_refused_and_no_changed_byte_gives_another_game(path):
    data, expected = path.read_bytes(), state(Minesweeper.load(path))
    for at in range(0, len(data), 7):
        with pytest.raises(ValueError, match="saved game"):
            Minesweeper.load(io.BytesIO(data[:at]))
        try:
            game = Minesweeper.load(io.BytesIO(data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]))
        except ValueError:
            continue
        assert state(game) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer release"),
        ({"format": "other"}, "not a saved game"),
        ({"mine_count": 4}, "disagree"),
        ({"status": "DEFEAT"}, "disagree"),
        ({"shape": [40000, 40000]}, "damaged"),
        ({"mines": np.zeros(10**6, np.uint8)}, "damaged"),
        ({"status": np.array(print, object)}, "damaged"),
        ({"moves": [[0, 0, -1]] * 4}, "damaged"),
        ({"moves": [[4, 0, 0]] * 4}, "damaged"),
        ({"moves": [[0, 1, 4]] * 4}, "disagree"),
        ({"move_seconds": [0.0]}, "damaged"),
        ({"difficulty": "\x1b[2J"}, "damaged"),
        ({"aids": "luck"}, "damaged"),
        ({"earlier_opened": np.zeros(2, np.uint8)}, "damaged"),
    ],
)
def test_foreign_newer_and_inconsistent_files_are_refused(change, cause, tmp_path):
    with np.load(VERSION_2) as archive:
        np.savez_compressed(tmp_path / "game.npz", **{**archive, **change})
    with pytest.raises(ValueError, match=cause):
        Minesweeper.load(tmp_path / "game.npz")


@pytest.mark.parametrize(
    ("dtype", "shape"), [("|u1", (10**15,)), ("<i8", (10**15, 0)), ("<U500000000", (10**6,))]
)
def test_a_false_array_header_is_damage_whichever_entry_has_it(dtype, shape):
    header = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(false := io.BytesIO(), header)
    with zipfile.ZipFile(VERSION_2) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    for damaged in entries.keys() - {"seed.npy"}:  # read only while the mines wait
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in (entries | {damaged: false.getvalue()}).items():
                archive.writestr(name, data)
        with pytest.raises(ValueError, match="damaged"):
            Minesweeper.load(io.BytesIO(file.getvalue()))
