"""Files of several positions, of other kinds, and of anything at all."""

import io
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import deduce
from deduce.formats import FORMATS, kinds, read_stream
from minesweeper import Minesweeper, layouts
from tests.deduce.formats.test_styles import FRAMES, styles

DATA = Path(__file__).parents[3] / "data"
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"
EXERCISES = [deduce.read(DATA / f"lista_{number}.txt") for number in (1, 2, 3)]


def every(text, **options):
    return read_stream(io.BytesIO(text.encode()), "file", **options)


def test_the_example_file_holds_the_three_exercises():
    positions = deduce.read_all(DATA / "exercises.txt")
    assert positions == EXERCISES
    assert [position.name for position in positions] == ["Lista_1", "Lista_2", "Lista_3"]
    with pytest.raises(deduce.FormatError, match=r"exercises\.txt.*read_all"):
        deduce.read(DATA / "exercises.txt")


@pytest.mark.parametrize("title", ["Lista_{}:\n", "\nPuzzle {}\n", "P{} =\n"])
@pytest.mark.parametrize("format", ["grid", "list", "symbols", "puzzlink", "mine", "bare"])
def test_named_positions_share_a_file(format, title):
    positions = [deduce.Position(one.view, mines=count) for count, one in enumerate(EXERCISES, 2)]
    texts = [deduce.to_text(one, format.replace("bare", "grid")) for one in positions]
    texts = [text.split("\n", 1)[1] if format == "bare" else text for text in texts]
    found = every("".join(title.format(number) + text for number, text in enumerate(texts)))
    assert found == positions
    assert [one.name for one in found] == [title.format(n).strip("\n:= ") for n in range(3)]


def test_headers_alone_part_positions():
    found = every("2 3 2\n- - -\n1 2 1\n1 4\n-1 1 0 0\n\n2 2 1\n  A B\n1 ? ?\n2 1 1\n")
    assert [(one.shape, one.mine_limits.max, one.name) for one in found] == [
        ((2, 3), 2, None),
        ((1, 4), 3, None),
        ((2, 2), 1, None),
    ]


def test_what_follows_a_mine_board_is_still_ignored_by_read():
    assert deduce.parse("2x1x1\nH1\n3x1x1\nH").shape == (1, 2)
    assert "line 4" in deduce.parse("2x1x1\nH1\n3x1x1\nH1H").notes[0]


def test_our_json_lines_of_puzzles_are_positions():
    line = '{{"view": [[-1, 1, -1]], "mine_count": {}, "mines": [[0, 0]], "safe": []}}\n'
    assert every(line.format(1) + line.format(2)) == [
        deduce.Position([[-1, 1, -1]], mines=mines) for mines in (1, 2)
    ]


def zipped(member):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(member, "<a/>")
    return data.getvalue()


def saved_by(save):
    save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "kind", "way_on"),
    [
        (b"%PDF-1.7\n1 0 obj", "a PDF", "screenshot"),
        (zipped("xl/workbook.xml"), "a spreadsheet", "CSV"),
        (zipped("word/document.xml"), "a document", "text file"),
        (zipped("boards.txt"), "an archive", "unpack"),
        (b"{\\rtf1 -1 1}", "a document", "text file"),
        (b"<!DOCTYPE html><p>[[-1, 1]]", "a web page", "text file"),
        (deduce.to_svg(EXERCISES[0]).encode(), "an SVG", "PNG"),
        (HEIC, "a HEIC photo", "PNG"),
        (saved_by(lambda f: np.save(f, [[-1, 1]])), "a NumPy array", "savetxt"),
        (b"*rmv\0\2", "an RMV replay", "minesweeper review"),
        (b"4\1\2\3\4\3\1\1[0|1.1.2020", "an AVF replay", "minesweeper review"),
        (b"\4\xf0\0\x08\x08\0\x0a\x10\0\0", "an EVF replay", "minesweeper review"),
        (b"Width: 2\nBoard:\n0*\nEvents:\n", "a RAWVF replay", "minesweeper review"),
        (b"SAVEFILE:41:Simon", "Tatham", "minesweeper review"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_named_with_the_way_on(data, kind, way_on):
    with pytest.raises(deduce.FormatError, match=f"found .*{kind}.*expected .*{way_on}"):
        read_stream(io.BytesIO(data), "file")


@pytest.mark.parametrize("data", [b"%PDF-1.7", HEIC])
def test_a_pdf_or_a_photo_is_refused_with_no_line(data):
    with pytest.raises(deduce.FormatError, match=r"^file: found a"):
        read_stream(io.BytesIO(data), "file")


@pytest.mark.parametrize("format", ["BMP", "TIFF"])
def test_other_kinds_of_picture_are_read(format):
    with Image.open(DATA / "screenshot.png") as picture:
        data = saved_by(lambda file: picture.convert("RGB").save(file, format))
    assert read_stream(io.BytesIO(data), "file") == [deduce.read(DATA / "screenshot.png")]


def test_avif_is_a_picture_and_no_text_is():
    assert kinds.is_picture(b"\0\0\0\x1cftypavif\0\0\0\0")
    assert kinds.is_picture(b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif")
    for text in (b"BM 1 1\n- - -\n", b"II*1\n1111\n", b"MM1*\n", b"the ftypavif box", HEIC):
        assert not kinds.is_picture(text)


def test_the_sides_are_as_the_options_say():
    text = "---\n121\n# mine count: cropped\n"
    assert deduce.parse(text).cut == ("top", "bottom", "left", "right")
    assert deduce.parse(text, cropped=["left", "top"]).cut == ("top", "left")
    assert deduce.parse(text, whole=True).cut == ()
    assert deduce.read(DATA / "screenshot.png", cropped=["left"]).cut == ("left",)
    with pytest.raises(ValueError, match="either cropped or whole"):
        deduce.parse(text, cropped=True, whole=True)


@pytest.mark.parametrize("format", ["text", "mbf", "tatham", "json"])
def test_a_layout_is_named_as_one(format, tmp_path):
    layouts.write(tmp_path / "board", np.eye(4, dtype=bool), (0, 3), format)
    with pytest.raises(deduce.FormatError, match=r"layout.*minesweeper check"):
        deduce.read(tmp_path / "board")


def test_a_saved_game_is_named_as_one(tmp_path):
    Minesweeper(4, 4, 2).save(tmp_path / "game.npz")
    with pytest.raises(deduce.FormatError, match="saved game"):
        deduce.read(tmp_path / "game.npz")


def test_the_options_of_a_picture_are_refused_for_text():
    with pytest.raises(deduce.FormatError, match="only a picture"):
        deduce.read(DATA / "lista_1.txt", shape=(4, 4))
    with pytest.raises(TypeError, match="hiden"):
        deduce.parse("-1 1", hiden="x")


def test_damaged_styles_give_positions_or_a_format_error():
    rng = random.Random(0)
    pieces = [*"\n |+-#[]{},:'\t019AXF?.*\0é", "", "-1", "2 2\n", "Name:\n", "p?mines/1/1/"]
    formats = [None] * 9 + [format for format in FORMATS if format != "image"]
    for text in (text for frame in FRAMES for _, text in styles(frame, 10) for _ in range(10)):
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 9, 999]) :]
        try:
            found = every(text, format=rng.choice(formats), cropped=rng.random() < 0.2)
        except deduce.FormatError as error:
            assert min(error.line, error.column) >= 1 and str(error).isprintable()
        else:
            assert found and all(note.isprintable() for one in found for note in one.notes)
