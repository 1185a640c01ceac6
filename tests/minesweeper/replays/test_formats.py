import io
import json
import pickle
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from deduce import FormatError
from minesweeper import Minesweeper, layouts, replays
from minesweeper.engine.record import Earlier, Record
from minesweeper.engine.three_bv import three_bv
from tests.minesweeper.replays import encoders
from tests.minesweeper.replays.encoders import drawn, random_game, rawvf_text, tatham_text

# The wide ones have their first click more than 256 and 512 pixels from the left.
GAMES = [random_game(seed) for seed in range(6)]
GAMES += [random_game(1, 5, 20, 12, slips=0), random_game(2, 3, 40, 14, slips=0.1)]
SMALL = drawn("*...", "....", "...*")


def moves_of(replay):
    return [move[:2] for move in replay.moves]


def test_the_games_cover_every_kind_of_move_and_both_results():
    assert {kind for game in GAMES for kind, _ in game.moves} == {"open", "chord", "flag", "unflag"}
    assert {game.won for game in GAMES} == {True, False}


@pytest.mark.parametrize("encode", encoders.ALL)
def test_a_file_gives_the_game_that_was_played(encode):
    narrow = encode in (encoders.mvf, encoders.mvf_without_signature)  # x has nine bits
    for game in GAMES[: -1 if narrow else None]:
        data = encode(game)
        replay = replays.from_bytes(data, "name")
        assert replays.recognises(data)
        assert (replay.layout == game.layout).all()
        assert (moves_of(replay), replay.won, replay.lost) == (game.moves, game.won, not game.won)
        layout, start = replays.board_of(data)
        assert (layout == game.layout).all() and start == game.moves[0][1]
        if encode in encoders.TIMED:
            times = [round(0.37 * index, 2) for index in range(len(game.moves))]
            assert [move.seconds for move in replay.moves] == times
            assert (replay.seconds, replay.player, replay.clicks) == (times[-1], "Ann", len(times))


# It aborts on a file that it dislikes, so it gets a process of its own.
TOOLLIB = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = getattr(ms_toollib, path[-3:].title() + "Video")(path)
    video.parse()
    video.analyse()
    video.current_time = 1e6
    mines = [[clue == -1 for clue in row] for row in video.board]
    print(json.dumps([mines, video.is_completed, video.rtime, video.bbbv_solved]))
"""


def test_ms_toollib_reads_the_same_games(tmp_path):
    pytest.importorskip("ms_toollib")
    for name in ("avf", "rmv", "rmv2", "evf3", "evf4"):
        for index, game in enumerate(GAMES[:7]):  # it misses a first click 512 pixels along
            (tmp_path / f"{name}-{index}.{name[:3]}").write_bytes(getattr(encoders, name)(game))
    paths = sorted(tmp_path.iterdir())
    command = [sys.executable, "-c", TOOLLIB, *paths]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    for path, line in zip(paths, printed.splitlines(), strict=True):
        replay = replays.read(path)
        solved = three_bv(replay.layout, replay.opened)
        assert json.loads(line) == [replay.layout.tolist(), replay.won, replay.seconds, solved]


@pytest.mark.parametrize("encode", encoders.TIMED)
@pytest.mark.parametrize("name", ["a:b#c: [d]", "王嘉宁"])
def test_any_name_is_read(encode, name):
    assert replays.from_bytes(encode(GAMES[0], name.encode())).player == name
    assert replays.from_bytes(encode(GAMES[0], b"\x81\x90")).won == GAMES[0].won


@pytest.mark.parametrize("encode", [encoders.rawvf, encoders.tatham_save])
def test_text_reads_alike_however_it_was_saved(encode):
    data = encode(GAMES[0])
    endings = [data.replace(b"\n", ending) for ending in (b" \r\n\r\n", b"\r")]
    for variant in *endings, b"\xef\xbb\xbf" + data, data.rstrip():
        assert moves_of(replays.from_bytes(variant)) == GAMES[0].moves


@pytest.mark.parametrize("encode", encoders.ALL)
def test_a_cut_off_file_is_refused_or_gives_the_whole_game(encode):
    game = random_game(3, 4, 5, 4, slips=0)
    data = encode(game)
    for length in range(0, len(data), 1 + len(data) // 250):
        try:
            replay = replays.from_bytes(data[:length], "cut")
        except FormatError as error:
            assert str(error).startswith("cut") and "\n" not in str(error)
        else:
            assert moves_of(replay) == game.moves


@pytest.mark.parametrize("encode", encoders.ALL)
def test_damage_is_one_line_and_never_turns_a_win_into_a_loss(encode):
    game, rng = random_game(3, 4, 5, 4, slips=0), np.random.default_rng(0)
    whole, refused = encode(game), 0
    for _ in range(150):
        data, place = bytearray(whole), rng.integers(len(whole))
        data[place : place + rng.integers(3)] = rng.bytes(rng.integers(3))
        replays.recognises(bytes(data))
        try:
            replay = replays.from_bytes(bytes(data))
        except FormatError as error:
            refused += 1
            assert str(error).isprintable()
        else:
            assert replay.won or encode is encoders.tatham_save  # which states no result
    assert refused > 30


def test_the_numbers_that_a_file_shows_must_be_those_that_its_clicks_open():
    game = random_game(3, 4, 5, 4, slips=0)
    view = game.engine.view()
    shown = [(cell, clue) for cell, clue in np.ndenumerate(view) if clue >= 0]
    assert replays.from_bytes(encoders.rmv(game, shown=shown)).won
    with pytest.raises(FormatError, match="do not open the cells"):
        replays.from_bytes(encoders.rmv(game, shown=shown[1:]))
    with pytest.raises(FormatError, match="does not fit its layout"):
        replays.from_bytes(encoders.rmv(game, shown=[(shown[0][0], 8), *shown[1:]]))


@pytest.mark.parametrize("packing", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_of_replays_is_neither_a_replay_nor_a_damaged_saved_game(packing):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", packing) as archive:
        archive.writestr("game.rawvf", raw())
    assert not replays.recognises(packed.getvalue())
    with pytest.raises(FormatError, match=r"a ZIP archive.*unpack it first"):
        replays.from_bytes(packed.getvalue())


def raw(*events, **options):
    return rawvf_text(SMALL, ["0 lc (16 16)", "0 lr (16 16)", *events], **options).encode()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "found a picture"),
        (b"%PDF-" + bytes(100), "foreign"),
        (b"PK\x03\x04" + bytes(replays.MAX_BYTES), "unpack it first"),
        (b"\x11Minesweeper Clone\t2004-2005", "cut off"),
        (b"\x11Minesweeper Clone\t2004-2009", "unknown version"),
        (encoders.rmv2(GAMES[0], mode=12), "recursive"),
        (encoders.evfs(*[encoders.evf4(GAMES[0])] * 2), "a set of 2 games"),
        (b"*rmv\0\3" + bytes(50), "RMV version 3"),
        (b"*rmv" + bytes(replays.MAX_BYTES), "at most 4 MB"),
        (encoders.evf3(GAMES[0], mode=11), "recursive"),
        (raw(Autoflag="On"), "Autoflag"),
        (raw(Lives=3), "several lives"),
        (raw(Mines=3), "Mines: 3"),
        (raw(SquareSize="big"), "line 4.*a number after SquareSize"),
        (raw("0 start"), "stop before the game ends"),
        (raw(Time=5), "stop before the game ends"),
        (raw("1 lc (0 0)", "1 lr (0 0)", "9 lc (16 0)", Time=9), "go on after a mine"),
        (raw("1 lc (0 0)", "1 lr (0 0)", "won"), "states a win"),
        (raw("-1 lc (0 0)", "-1 lr (0 0)"), "backwards"),
        (raw("1 lc (0"), "line 12.*an event"),
        (rawvf_text(SMALL, []).encode(), "holds no moves"),
        (rawvf_text(np.zeros((300, 300), bool), []).encode(), "65,025 cells"),
        (tatham_text(SMALL, (1, 1), [], game="Net").encode(), "'Net'"),
        (tatham_text(SMALL, (1, 1), [("MOVE", "O9,9")]).encode(), "no move on its board"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(FormatError, match=words):
        replays.from_bytes(data)


@pytest.mark.parametrize("version", ["0.75", "0.76", "0.96"])
def test_the_oldest_mvf_is_read_whole_or_not_at_all(version):
    for seed, slips in enumerate((0.5, 0)):
        game = random_game(seed, 8, 8, 10, slips)
        replay = replays.from_bytes(data := encoders.old_mvf(game, version))
        assert (moves_of(replay), replay.won) == (game.moves, not slips)
        assert (replay.seconds, replay.notes) == (game.millis / 1000, [])
        assert replay.player == "Ann" * (version != "0.75")
    for lost in range(1, 200):
        with pytest.raises(FormatError):
            replays.from_bytes(data[:-lost])


@pytest.mark.parametrize("encode", [*encoders.BINARY, encoders.mvf, encoders.mvf_2007])
def test_a_file_that_lacks_only_its_last_bytes_is_refused(encode):
    data = encode(GAMES[0])
    for lost in range(1, 100 if encode is encoders.avf else 32):
        with pytest.raises(FormatError):
            replays.from_bytes(data[:-lost])


def test_the_moves_overrule_a_stated_figure_with_a_note():
    game = GAMES[0]
    seconds, bv = game.millis / 1000, three_bv(game.layout)
    files = {
        encoders.rmv(game, bv=0): "states no 3BV",
        encoders.rmv(game).replace(b"#3BV:", b"#XYZ:"): "states no 3BV",
        encoders.rmv2(game, bv=999): f"a 3BV of 999. Its layout has {bv}",
        encoders.avf(game).replace(b"T%.2f" % (seconds + 1), b"T901.00"): "a time of 900 s",
        encoders.rawvf(game).replace(b"Time: ", b"Time: soon"): "Time is no number",
    }
    for data, words in files.items():
        replay = replays.from_bytes(data)
        assert (moves_of(replay), replay.seconds) == (game.moves, seconds)
        assert len(replay.notes) == 1 and words in replay.notes[0]


def test_each_format_names_its_mode():
    game = GAMES[0]
    names = ["standard", "upk", "cheat", "density", "win7", "no_guess", "mode_6"]
    for encode in encoders.rmv2, encoders.evf3, encoders.evf4:
        assert [replays.from_bytes(encode(game, mode=n)).mode for n in range(7)] == names
    in_clone = [replays.from_bytes(encoders.mvf(game, mode=n)).mode for n in range(1, 5)]
    assert in_clone == ["standard", "density", "upk", "cheat"]
    assert replays.from_bytes(encoders.mvf(game, year=8)).mode == "upk"
    in_text = [replays.from_bytes(raw(Mode=word)).mode for word in ("Classic", "UPK", "Lucky")]
    assert in_text == ["standard", "upk", "mode_65535"]


def test_a_restarted_game_is_unfinished():
    game = random_game(0, slips=0.2)
    assert not game.won
    data = encoders.evf4(game._replace(events=game.events[:2]))
    data = data[:12] + (5000).to_bytes(4) + data[16:]
    for ending in b"", bytes([81, 20]):
        replay = replays.from_bytes(data[:-3] + ending + data[-3:])
        assert (repr(replay), replay.seconds) == ("<Replay 8x9, 1 move, unfinished>", 5)
        assert replay.notes == []


def test_rawvf_needs_no_events_line():
    data = encoders.rawvf(GAMES[0]).replace(b"Events:\n", b"")
    assert moves_of(replays.from_bytes(data)) == GAMES[0].moves


def test_rawvf_that_may_have_lost_whole_lines_says_so():
    assert "may be cut off" in replays.from_bytes(raw()).notes[0]
    assert replays.from_bytes(raw("0 start", "1 nonstandard")).notes == []


def test_a_set_gives_each_of_its_games(tmp_path):
    (path := tmp_path / "set").write_bytes(encoders.evfs(*map(encoders.evf4, GAMES[:3])))
    games = [(moves_of(replay), replay.game) for replay in replays.read_all(path)]
    assert games == [(game.moves, number) for number, game in enumerate(GAMES[:3], 1)]
    path.write_bytes(encoders.evfs(encoders.evf4(GAMES[0]), b"\4"))
    with pytest.raises(FormatError, match="set, game 2"):
        replays.read_all(path)


def test_each_click_is_effective_or_has_its_waste():
    tries = [
        ("open", (1, 1), None),
        ("open", (1, 1), "idle_left"),
        ("chord", (1, 1), "idle_chord"),
        ("flag", (1, 1), "idle_right"),
        ("flag", (0, 1), "wrong_flag"),
        ("unflag", (0, 1), "unflag"),
        ("flag", (0, 0), None),
        ("unflag", (0, 0), "unflag"),
        ("flag", (0, 0), "flag_again"),
        ("chord", (1, 1), None),
        ("open", (2, 3), "mine"),
    ]
    log = replays.Replay(drawn("*...", "....", "...*", "*.*."), [it[:2] for it in tries]).click_log
    assert [click.waste for click in log] == [it[2] for it in tries]
    assert [click.index for click in log] == [0, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7]
    assert replays.from_bytes(raw("1 lc (0 0)", "1 lr (-5 0)")).click_log[1].cell is None
    assert replays.Replay(SMALL, [("open", (1, 1))], clicks=5).click_log is None


def test_layout_files_are_not_taken_for_replays(tmp_path):
    rng = np.random.default_rng(0)
    for shape in [
        (8, 3),
        (16, 4),
        (128, 4),
        (248, 3),
        (9, 9),
        (8, 8),
        (16, 30),
        (8, 1),
        (16, 2),
    ] * 4:
        for format in ("mbf", "text"):
            layouts.write(tmp_path / "board", rng.random(shape) < 0.2, format=format)
            assert not replays.recognises((tmp_path / "board").read_bytes())


def test_tatham_keeps_only_the_moves_of_the_last_attempt_that_were_not_undone():
    def read(*states, **options):
        return replays.from_bytes(tatham_text(SMALL, (1, 1), states, **options).encode())

    first, flag, mine = ("MOVE", "O1,1"), ("MOVE", "F0,0"), ("MOVE", "O3,2")
    opening = ("open", (1, 1))
    assert moves_of(read(first, flag, mine, kept=2)) == [opening, ("flag", (0, 0))]
    assert moves_of(read(mine, from_id=True)) == [opening, ("open", (2, 3))]
    assert moves_of(read(first, mine, ("RESTART", "x"), flag)) == [opening, ("flag", (0, 0))]
    assert read(first, mine, deaths=1).notes == []
    assert read(first, mine, deaths=1, kept=1).notes == ["1 earlier loss was taken back."]
    solved = read(first, ("SOLVE", "S"))
    assert not solved.won and solved.seconds is None and "solve" in solved.notes[0]


def test_a_saved_game_without_moves_is_a_board_but_no_replay(tmp_path):
    game = Minesweeper.from_layout(SMALL)
    game.open_cell(1, 1)
    game.save(path := tmp_path / "game.npz")
    with pytest.raises(FormatError, match="saved game that holds no moves"):
        replays.read(path)
    layout, start = replays.board_of(path.read_bytes())
    assert (layout == SMALL).all() and start is None

    game.record = Record(earlier=Earlier(game.opened.copy(), game.flags.copy()), aids={"undo"})
    game.open_cell(0, 1)
    game.save(path)
    replay = replays.read(path)
    assert (replay.opened == game.opened).all() and replay.start is None
    assert "middle" in replay.notes[0] and "undo" in replay.notes[1]

    Minesweeper(3, 3, 1, first_click="safe").save(path)
    with pytest.raises(FormatError, match="before its first click"):
        replays.board_of(path.read_bytes())


def test_a_replay_is_built_from_plain_moves():
    moves = [("open", (1, 1)), ("open", (1, 1)), ("open", (0, 0), 2.5), ("flag", (0, 1))]
    replay = pickle.loads(pickle.dumps(replays.Replay(SMALL, moves)))
    assert (repr(replay), replay.seconds) == ("<Replay 3x4, 2 moves, lost>", 2.5)
    with pytest.raises(IndexError):
        replays.Replay(SMALL, [("open", (-1, 0))])
    with pytest.raises(ValueError, match="'dig'"):
        replays.Replay(SMALL, [("dig", (0, 0))])
