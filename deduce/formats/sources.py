"""From a file, a stream or a string to its positions."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import starmap
from typing import BinaryIO, Literal, NamedTuple, TypeAlias, TypedDict, Unpack, get_args

from deduce.errors import FormatError
from deduce.formats import kinds
from deduce.formats.plain import check_head, plain_list, plain_view
from deduce.formats.symbols import Meanings, named_symbols
from deduce.neighbours import checked_neighbours
from deduce.position import Box, Cropped, Position, recut, sides_of
from deduce.screenshots import from_image

Format: TypeAlias = Literal["grid", "list", "mine", "symbols", "puzzlink", "json", "image"]
FORMATS: tuple[str, ...] = get_args(Format)

_HEAD = 1 << 16


class Options(TypedDict, total=False):
    """What every reading function takes; `read` describes them."""

    format: Format | None
    hidden: str | None
    symbols: Mapping[str, str] | None
    box: Box | None
    shape: tuple[int, int] | None
    cropped: Cropped
    whole: bool
    neighbours: str | None


class Found(NamedTuple):
    """A position with its first line. `is_alone` if its format ignores whatever follows."""

    position: Position
    line: int = 1
    is_alone: bool = False


def read(file: str | os.PathLike[str], **options: Unpack[Options]) -> Position:
    """The position in a text file or a screenshot. Raises FormatError unless there is just one.

    `format` is told from the content if it is not given. `hidden` lists the characters that mean
    hidden, and `symbols` names any kind, as {"hidden": "X", "flag": "F", "mine": "+", "zero": "B"}.
    `box` and `shape` say where a screenshot's cells are. `cropped` lists the sides beyond which
    the board goes on, or is True for all four, and `whole` says that there are none.
    `neighbours` is as for a Position. Its `notes` say what was dropped or inferred.
    """
    name = os.fsdecode(file)
    with open(file, "rb") as stream, _naming(name):
        return _only(_in_stream(stream, options))


def read_all(file: str | os.PathLike[str], **options: Unpack[Options]) -> list[Position]:
    """Every position in a file, each with its `name` or None. It takes the options of `read`."""
    with open(file, "rb") as stream:
        return read_stream(stream, os.fsdecode(file), **options)


def read_stream(stream: BinaryIO, name: str, **options: Unpack[Options]) -> list[Position]:
    """As `read_all`, for standard input or an upload. `name` is only for errors."""
    with _naming(name):
        return [found.position for found in _in_stream(stream, options)]


def parse(text: str, **options: Unpack[Options]) -> Position:
    """The position in a string. It takes the options of `read`, and raises as that does."""
    _checked(options)
    data = text.encode(errors="replace")
    _check_text(data[:_HEAD], options)
    return _only(_in_text(data, options))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.file = name
        raise


def _in_stream(stream: BinaryIO, options: Options) -> Iterator[Found]:
    _checked(options)
    format, cut, head = options.get("format"), _cut(options), stream.read(_HEAD)
    if format == "image" or kinds.is_picture(head):
        if format not in (None, "image"):
            raise FormatError("a picture", f"text in the format {format}; leave out --format", 1, 1)
        if options.get("neighbours") not in (None, "square"):
            raise FormatError("a picture", "text, as only square cells are read from a picture")
        data, box, shape = head + stream.read(), options.get("box"), options.get("shape")
        position = from_image(data, box=box, shape=shape, cropped=cut or False, whole=cut == ())
        return iter([Found(position)])
    _check_text(head, options)
    return _in_text(head + stream.read(), options)


def _in_text(data: bytes, options: Options) -> Iterator[Found]:
    cut = _cut(options)
    for position, line, is_alone in _as_written(data, options):
        if cut and position.mine_limits.has_count and not position.mine_limits.assumed:
            position.notes.append("The mine count is set aside, as this is a part of a board.")
        yield Found(position if cut is None else recut(position, cut), line, is_alone)


def _as_written(data: bytes, options: Options) -> Iterator[Found]:
    """Each reader is imported only when it is needed, so that a plain grid waits for none."""
    named, format, neighbours = _checked(options), options.get("format"), options.get("neighbours")
    for kind, plain in ("grid", plain_view), ("list", plain_list):
        is_plain = not named and not neighbours and format in (None, kind)
        if is_plain and (view := plain(data)) is not None:
            return iter([Found(Position(view))])
    from deduce.formats import json_positions, positions, readings

    text = data.decode("utf-8-sig", "replace")
    if format == "json" or (format in (None, "list") and json_positions.holds_json(text)):
        return starmap(Found, json_positions.positions_in_json(text, neighbours))
    said = readings.Options(named, format, _cut(options) or (), neighbours or "square")
    return starmap(Found, positions.positions_in(text, said))


def _checked(options: Options) -> Meanings:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if (format := options.get("format")) is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    if (neighbours := options.get("neighbours")) is not None:
        checked_neighbours(neighbours)
    return named_symbols(options.get("hidden"), options.get("symbols"))


def _cut(options: Options) -> tuple[str, ...] | None:
    """The sides that the user says are cut, or None if that is left to the reader."""
    cut = sides_of(options.get("cropped", False))
    if cut and options.get("whole"):
        raise ValueError("a board is either cropped or whole; give only one of the two")
    return cut if cut or options.get("whole") else None


def _check_text(head: bytes, options: Options) -> None:
    if options.get("format") == "image":
        raise ValueError("a string holds no picture; give a file to read, or use from_image")
    kinds.refuse_foreign(head)
    if options.get("box") is not None or options.get("shape") is not None:
        raise FormatError("text", "a picture, as only a picture takes --box and --shape")
    if len(head) == _HEAD:
        check_head(head.decode("utf-8-sig", "replace"))


def _only(found: Iterator[Found]) -> Position:
    first = next(found)
    if first.is_alone:
        with suppress(FormatError):
            if second := next(found, None):
                note = f"The further position on line {second.line} was skipped."
                first.position.notes.append(note)
    elif second := next(found, None):
        expected = "nothing after the first; deduce.read_all reads a file of several"
        raise FormatError("a second position", expected, second.line, 1)
    return first.position
