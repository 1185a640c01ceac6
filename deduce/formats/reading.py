"""From a file, a stream or a string to its positions."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import BinaryIO, Literal, TypeAlias, TypedDict, Unpack, get_args

from deduce.errors import FormatError
from deduce.formats import kinds
from deduce.formats.lines import Line, Named
from deduce.formats.positions import Found, check_head, positions_in
from deduce.formats.symbols import named_symbols
from deduce.position import Box, Cropped, Position, sides_of
from deduce.screenshots import from_image

Format: TypeAlias = Literal["grid", "list", "mine", "symbols", "puzzlink", "image"]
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


def read(file: str | os.PathLike[str], **options: Unpack[Options]) -> Position:
    """The position in a text file or a screenshot. Raises FormatError unless there is just one.

    `format` is told from the content if it is not given. `hidden` lists the characters that mean
    hidden, and `symbols` names any kind, as {"hidden": "X", "flag": "F", "mine": "+", "zero": "B"}.
    `box` and `shape` say where a screenshot's cells are. `cropped` lists the sides beyond which
    the board goes on, or is True for all four, and `whole` says that there are none. The
    position's `notes` say what was dropped or inferred.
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
    named, cut = _checked(options), _cut(options)
    _refuse_picture_options(options)
    if len(text) > _HEAD:
        check_head(text[:_HEAD], named)
    kinds.refuse_foreign(text[:_HEAD].encode(errors="replace"))
    return _only(positions_in(text, options.get("format"), named, cut))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.file = name
        raise


def _in_stream(stream: BinaryIO, options: Options) -> Iterator[Found]:
    named, format, cut = _checked(options), options.get("format"), _cut(options)
    head = stream.read(_HEAD)
    if format == "image" or kinds.is_picture(head):
        if format not in (None, "image"):
            raise FormatError("a picture", f"text in the format {format}; leave out --format", 1, 1)
        data, box, shape = head + stream.read(), options.get("box"), options.get("shape")
        position = from_image(data, box=box, shape=shape, cropped=cut or False, whole=cut == ())
        return iter([Found(position, Line(1, ""))])
    kinds.refuse_foreign(head)
    _refuse_picture_options(options)
    if len(head) == _HEAD:
        check_head(head.decode("utf-8-sig", "replace"), named)
    return positions_in((head + stream.read()).decode("utf-8-sig", "replace"), format, named, cut)


def _checked(options: Options) -> Named:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if (format := options.get("format")) is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    return named_symbols(options.get("hidden"), options.get("symbols"))


def _cut(options: Options) -> tuple[str, ...] | None:
    """The sides that the user says are cut, or None if that is left to the reader."""
    cut = sides_of(options.get("cropped", False))
    if cut and options.get("whole"):
        raise ValueError("a board is either cropped or whole; give only one of the two")
    return cut if cut or options.get("whole") else None


def _refuse_picture_options(options: Options) -> None:
    if options.get("format") == "image":
        raise ValueError("a string holds no picture; give a file to read, or use from_image")
    if options.get("box") is not None or options.get("shape") is not None:
        raise FormatError("text", "a picture, as only a picture takes --box and --shape")


def _only(found: Iterator[Found]) -> Position:
    first = next(found)
    if first.is_alone:
        with suppress(FormatError):
            if second := next(found, None):
                note = f"The further position on line {second.line.number} was skipped."
                first.position.notes.append(note)
    elif second := next(found, None):
        expected = "nothing after the first; deduce.read_all reads a file of several"
        raise second.line.error("a second position", expected)
    return first.position
