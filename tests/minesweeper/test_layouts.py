from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import workloads
from deduce import FormatError
from minesweeper import Minesweeper, layouts
from minesweeper.layouts import mbf, text

# Printed by `sgt-mines --generate 1 7x5n8`.
TATHAM_ID = "7x5:5,4,me8ea546a8"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board"


@pytest.mark.parametrize("format", ["text", "mbf", "tatham", "json"])
@pytest.mark.parametrize("shape", [(3, 4), (5, 7), (9, 9), (16, 30), (3, 255), (200, 201)])
def test_round_trip(format, shape, path):
    layout = workloads.random_layout(*shape, shape[0] * shape[1] // 4, 0)
    for start in (None, (2, 3)):
        layouts.write(path, layout, start, format)
        read, read_start = layouts.read(path)
        assert np.array_equal(read, layout)
        assert read_start == (None if format == "mbf" else start)


def test_content_outweighs_the_name(tmp_path):
    (tmp_path / "a.mbf").write_text("12:30 game\n*..\n")
    assert layouts.read(tmp_path / "a.mbf")[0].tolist() == [[True, False, False]]


def test_other_formats_put_the_width_first(tmp_path):
    layouts.write(tmp_path / "a.MBF", [[0, 0, 1], [0, 0, 0]])
    assert (tmp_path / "a.MBF").read_bytes() == bytes([3, 2, 0, 1, 2, 0])
    layout, start = layouts.read("4x2:3,1,u21")
    assert (np.argwhere(layout).tolist(), start) == ([[0, 2], [1, 3]], (1, 3))


def test_tathams_own_id_unmasks_and_masks_again(path):
    layout, start = layouts.read(f"https://example.org/mines.html#{TATHAM_ID}")
    assert (layout.shape, layout.sum(), workloads.box_counts(layout)[start]) == ((5, 7), 8, 0)
    layouts.write(path, layout, start, "tatham")
    assert path.read_text().strip().split(":")[1] == TATHAM_ID.split(":")[1]


def test_a_text_layout_reads_however_it_was_saved(path):
    path.write_bytes(
        b"\xef\xbb\xbfMy caf\xe9\r\n# start here\r\n2\t3\r\n\r\n* . .\r\n. . * \r\n# Start (1, 0)"
    )
    layout, start = layouts.read(path)
    assert (layout.tolist(), start) == ([[True, False, False], [False, False, True]], (1, 0))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.mbf", bytes([3, 2, 0, 2, 0, 0]), "cut off"),
        ("a.mbf", b"", "cut off"),
        ("a.mbf", bytes([3, 2, 0, 1, 0, 2]), "on the 2x3 field"),
        ("a.mbf", bytes([3, 2, 0, 2, 1, 1, 1, 1]), "twice"),
        ("a.mbf", bytes([0, 2, 0, 0]), "at least one"),
        ("a.txt", b"3 2\n*.\n..\n", "missing"),
        ("a.txt", b"#..\n..*\n", "'#'"),
        ("a.txt", b"xo.\n..*\n", "'x'"),
        ("a.txt", b"*.\n.\n", "line 2"),
        ("a.txt", b"-1\n11\n", "a layout shows every mine"),
        ("a.txt", b"*.\n# start 0,2\n", "on the 1x2 field"),
        ("a.txt", b"9x9#12345", "after the first click"),
        ("a.txt", b"9x9:r10,u,abcdef", "after the first click"),
        ("a.txt", b"9x9:4,4,m0123", "21 for 9x9"),
        ("a.txt", b"4x2:4,0,u21", "within 4x2"),
        ("a.txt", b"4x2:u21\n4x2:u12\n", "one board"),
        ("a.txt", b"1 2\n*.\n1 2\n.*\n0 0\n", "a second layout"),
        ("a.txt", b"1 4 2\n*...\n", "2 as the header says"),
        ("a.txt", b"*1\n12\n", r"2 at \(1,1\), expected 1, as a layout shows every mine"),
        ("a.json", b'{"rows": 1, "cols": 2, "mines": [[0, 2]]}', "on the 1x2 field"),
        ("a.json", b'{"rows": 1, "cols": 2, "mines": [[0, 1], [0, 1]]}', "twice"),
        ("a.json", b'{"rows": 99999, "cols": 99999, "mines": []}', "100,000,000"),
        ("a.json", b'{"rows": 1, "cols": 2, "mines": 1}', "not a layout"),
        ("a.json", b'{"rows": 1}\n{"rows": 1}', "a second board"),
        ("a.json", b'{"rows": 1, "co', "damaged JSON"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(30), "found a picture, expected a layout"),
        ("a.zip", b"PK\x03\x04" + bytes(26) + b"a.txt", "found a ZIP archive, expected a layout"),
    ],
)
def test_damaged_files_name_the_cause(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FormatError, match=cause):
        layouts.read(tmp_path / name)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"*.\n 02x:,mu#\0f", "2x2:", "# start "])).map("".join))
def test_anything_gives_a_layout_or_a_format_error(content):
    for decode in (lambda: text.decode(content)[0], lambda: mbf.decode(content.encode())):
        try:
            assert decode().size
        except FormatError as error:
            assert str(error).isprintable()


def test_a_failed_write_leaves_no_half_file(path):
    path.write_text("old")
    with mock.patch("os.fsync", side_effect=OSError(28, "No space")), pytest.raises(OSError):
        layouts.write(path, [[True]])
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "content",
    [
        "1 0\n0 0\n0 1\n",
        "10\n00\n01\n",
        "3 2\n1.0,0.0\n0.0,0.0\n0.0,1.0\n",
        "mines = np.array([[True, False], [False, False], [False, True]])",
        ",0,1\n0,1,0\n1,0,0\n2,0,1\n",
        "3 2\n*.\n..\n.*\n0 0\n",
        "3 2 2\n*.\n..\n.*\n",
        '```json\n{"rows": 3, "cols": 2, "mines": [[0, 0], [2, 1]]}\n```',
        "Game ID: 2x3:u84",
        '"2x3n2:u84"\n',
        '{"rows": 3, "cols": 2, "mines": [[0, 0], [2, 1]], "start": null, "3bv": 4}\n',
    ],
)
def test_other_spellings_of_a_layout(content, path):
    path.write_text(content)
    layout, start = layouts.read(path)
    assert (layout.tolist(), start) == ([[True, False], [False, False], [False, True]], None)


def test_a_matrix_keeps_a_last_row_of_two_zeros(path):
    path.write_text("1 1\n0 1\n0 0\n")
    assert layouts.read(path)[0].tolist() == [[True, True], [False, True], [False, False]]


def test_an_ids_parameters_give_the_first_click_unless_its_description_does():
    assert layouts.read("Game ID: '4x2n2X3Y0:u21'")[1] == (0, 3)
    assert layouts.read("4x2n2aX3Y0:1,1,u21")[1] == (1, 1)


def test_a_saved_game_gives_its_layout(tmp_path):
    game = Minesweeper(5, 6, 7, seed=1)
    game.open_cell(2, 3)
    game.save(tmp_path / "game.npz")
    assert np.array_equal(layouts.read(tmp_path / "game.npz")[0], game.mines)


@pytest.mark.parametrize(
    ("name", "head"),
    [("a", b"4 4"), ("a.2", b"4 4"), ("a.mbf", b"\4\4"), ("a.tatham", b"4x4"), ("a.JSONL", b"{")],
)
def test_a_suffix_is_honoured(name, head, tmp_path):
    layouts.write(tmp_path / name, np.eye(4, dtype=bool))
    assert (tmp_path / name).read_bytes().startswith(head)


@pytest.mark.parametrize("name", ["a.mine", "a.png", "a.csv", "a.npz", "a.avf"])
def test_a_foreign_suffix_is_refused_unless_the_format_is_given(name, tmp_path):
    with pytest.raises(ValueError, match="--format"):
        layouts.write(tmp_path / name, [[True]])
    assert not list(tmp_path.iterdir())
    layouts.write(tmp_path / name, [[True]], format="text")
    assert (tmp_path / name).read_text() == "1 1\n*\n"


@pytest.mark.parametrize(
    "text",
    [
        "* 2 1 1\n1 2 * 2\n0 1 2 *",
        "  a b c d\n1 X 2 1 1\n2 1 2 X 2\n3 . 1 2 X",
        "04 03 00 03 00 00 02 01 03 02",
        "https://example.org/#/game?b=0403&m=g88",
        "# MINESWEEPER-BOARD v0.1\nrows: 3\ncolumns: 4\nmines: 3\n[real]\n*211\n12*2\n012*",
    ],
)
def test_a_finished_board_hex_and_a_link_give_their_layout(text, tmp_path):
    (path := tmp_path / "board.txt").write_text(text)
    assert np.argwhere(layouts.read(path)[0]).tolist() == [[0, 0], [1, 2], [2, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("* 2 1 1\n1 2 * 2\n0 1 1 *", "found 1 at .2,2., expected 2"),
        ("b=0403&m=g8", "copy the whole link"),
        ("b=123&m=g8", "as many digits each"),
    ],
)
def test_wrong_numbers_and_damaged_links_are_refused(text, cause, tmp_path):
    (path := tmp_path / "board.txt").write_text(text)
    with pytest.raises(ValueError, match=cause):
        layouts.read(path)
