"""From a file, a stream or a string to its positions."""

import io
import os
import re
from collections.abc import Mapping
from typing import BinaryIO, Literal, TypeAlias, TypedDict, Unpack, get_args

from deduce.formats import reading
from deduce.position import Box, Position, recounted
from deduce.screenshots import from_image

Format: TypeAlias = Literal["grid", "list", "mine", "symbols", "image"]
FORMATS: tuple[str, ...] = get_args(Format)

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)


class Options(TypedDict, total=False):
    format: Format | None
    hidden: str | None
    symbols: Mapping[str, str] | None
    box: Box | None
    shape: tuple[int, int] | None
    cropped: bool


def read(file: str | os.PathLike[str], **options: Unpack[Options]) -> Position:
    """The position in a file."""
    return read_all(file, **options)[0]


def read_all(file: str | os.PathLike[str], **options: Unpack[Options]) -> list[Position]:
    """The positions in a file."""
    with open(file, "rb") as stream:
        return read_stream(stream, os.fsdecode(file), **options)


def parse(text: str, **options: Unpack[Options]) -> Position:
    """The position in a string."""
    return read_stream(io.BytesIO(text.encode(errors="replace")), "", **options)[0]


def read_stream(stream: BinaryIO, name: str, **options: Unpack[Options]) -> list[Position]:
    data, format = stream.read(), options.get("format")
    if format == "image" or _PICTURE.match(data):
        position = from_image(data, box=options.get("box"), shape=options.get("shape"))
    else:
        position = reading.read_stream(io.BytesIO(data), name, format, options.get("hidden"))
    return [recounted(position, None, cropped=True) if options.get("cropped") else position]
