"""Telling a file's kind from its first bytes, so that one we don't read is named as such."""

import re

from deduce.errors import FormatError

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*"
    rb"|\0...ftyp(?:.{4}){0,9}?avi[fs]",
    re.DOTALL,
)

_ZIP = b"PK\x03\x04"
_NUMPY_ARCHIVE = _ZIP + rb".{26}\w+\.npy"  # the name of the first entry starts at byte 30

_INTEGERS = b"-0123456789,; \t\r\n"
_REVIEW = "a position; `minesweeper review FILE` goes through a game"
_CHECK = "a position, which is what the player sees; `minesweeper check FILE` takes a layout"
_AS_CSV = "text; save the sheet as CSV, or copy its cells into a text file"
_COPY = "text or a screenshot; copy the board into a text file, or take a screenshot of it"
_AS_PNG = "a PNG or JPEG picture; save it as one of those"
_TEXT_START = rb"(?:\xef\xbb\xbf)?\s*"
# In order, as the first match wins: how the file starts, what it is, and the way on.
_FOREIGN = (
    (rb"%PDF-", "a PDF", _COPY),
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet|Index/Tables)", "a spreadsheet", _AS_CSV),
    (rb"PK\x03\x04.*?(?:word/|ppt/|opendocument)|\{\\rtf", "a document", _COPY),
    (_NUMPY_ARCHIVE, "a saved game or a NumPy archive", _REVIEW),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ", "an archive", "text; unpack it first"),
    (rb"\xd0\xcf\x11\xe0", "an Office spreadsheet or document", _AS_CSV),
    (
        rb"\x93NUMPY",
        "a NumPy array",
        "text; use numpy.savetxt, or deduce.Position(numpy.load(...))",
    ),
    (rb"\0...ftyp(?:hei|hev|mif|msf)", "a HEIC photo", _AS_PNG),
    (_TEXT_START + rb"(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)?<svg", "an SVG drawing", _AS_PNG),
    (_TEXT_START + rb"(?i:<!doctype|<html|<table|<\?xml)", "a web page or XML", _COPY),
    (rb"\*rmv", "an RMV replay", _REVIEW),
    (rb"\x11Minesweeper Clone", "an MVF replay", _REVIEW),
    (rb".{5}[\x03-\x06].*?\[[0-3]\|[0-9W]", "an AVF replay", _REVIEW),
    (rb"[\x02-\x04]..[^\0]{2}.{3}[\0\xff]", "an EVF replay", _REVIEW),
    (_TEXT_START + rb"SAVEFILE:", "a saved game of Tatham's Mines", _REVIEW),
    (
        rb"(?i:(?=.*\nevents:).*\nboard:\s*+[*0]|.{0,3}rawvf_version:)",
        "a RAWVF replay",
        _REVIEW,
    ),
    (_TEXT_START + rb'\{(?![^\n]*"view")[^\n]*"mines": ?\[\[[0-9]', "a layout in JSON", _CHECK),
)


def is_picture(head: bytes) -> bool:
    return bool(_PICTURE.match(head))


def is_zip(head: bytes) -> bool:
    return head.startswith(_ZIP)


def is_numpy_archive(head: bytes) -> bool:
    """As a saved game is."""
    return bool(re.match(_NUMPY_ARCHIVE, head, re.DOTALL))


def refuse_foreign(head: bytes) -> None:
    """Raise FormatError if a file that starts so is of a known kind that holds no position."""
    if not head.translate(None, _INTEGERS):  # spares the usual file from compiling the patterns
        return
    if len(head) == 4 + 2 * int.from_bytes(head[2:4]) and b"\0" in head[2:]:
        raise FormatError("an MBF layout", _CHECK, 1, 1)
    for start, kind, expected in _FOREIGN:
        if re.match(start, head, re.DOTALL):
            # Those who bring these have no text in mind, so a line would mean nothing to them.
            is_placed = kind not in ("a PDF", "a HEIC photo")
            raise FormatError(kind, expected, *(1, 1) * is_placed)
