"""The format `json`, which holds any position: an object for each, one after another."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from deduce.errors import FormatError
from deduce.grid import Mask, cells_of
from deduce.limits import checkpoint
from deduce.neighbours import checked_neighbours
from deduce.position import MineLimits, Position, between, density, limits_of, sides_of
from deduce.regions import Region

# Any other object may still hold a nested list, for the reader of those.
_VIEW = re.compile(r'"view"\s*+:\s*+\[[-\s\[\]0-9,]*\]\s*+\]')
# That reader would lose these, wherever they stand, and answer for a square board.
_OTHER_GRID = re.compile(r"""["'](?:neighbou?rs|holes|regions)["']\s*+:""")
_BETWEEN = re.compile(r"(?:\s++|(?:#|//|```).*)*+")  # comments and code fences
_EXAMPLE = 'an object such as {"view": [[-1, 1]]}'


def holds_json(text: str) -> bool:
    is_object = text.startswith("{", _next_at(text, 0))
    return bool(_OTHER_GRID.search(text) or (is_object and _VIEW.search(text)))


def positions_in_json(text: str, neighbours: str | None) -> Iterator[tuple[Position, int]]:
    """Each with its first line. `neighbours` is for those that name none."""
    start, line, end = 0, 1, 0
    while (at := _next_at(text, end)) < len(text) or not end:
        checkpoint()
        start, line = at, line + text.count("\n", start, at)
        try:
            fields, end = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            found = f"broken JSON ({error.msg.lower()})"
            raise FormatError(found, _EXAMPLE, error.lineno, error.colno) from None
        except (RecursionError, ValueError):
            raise FormatError("JSON past all bounds", "a position", line, 1) from None
        yield _position(fields, neighbours, line), line


def as_json(position: Position) -> str:
    limits, regions = position.mine_limits, position.regions
    optional = {
        "flags": cells_of(position.flags),
        "cut": position.cut,
        "neighbours": position.neighbours,
        "holes": cells_of(position.holes),
        "regions": [{"cells": it.cells, "mines": it.mines, "name": it.name} for it in regions],
    }
    is_exact = limits.min == limits.max and not limits.assumed
    count = {"mine_count": limits.min} if is_exact else {"mine_limits": vars(limits)}
    fields = {"view": np.maximum(position.view, -1).tolist(), **count}
    return json.dumps(fields | {key: value for key, value in optional.items() if value}) + "\n"


def _next_at(text: str, at: int) -> int:
    return gap.end() if (gap := _BETWEEN.match(text, at)) else at


def _position(fields: Any, neighbours: str | None, line: int) -> Position:
    def read(key: str, convert: Callable[[Any], Any], default: Any = None) -> Any:
        return default if fields.get(key) is None else checked(f'"{key}"', convert, fields[key])

    def checked(what: str, convert: Callable[[Any], Any], value: Any) -> Any:
        try:
            return convert(value)
        except (TypeError, ValueError, OverflowError) as error:
            raise FormatError(f"a bad {what}", f"it mended: {str(error)[:200]}", line, 1) from None

    if not isinstance(fields, dict) or fields.get("view") is None:
        raise FormatError('JSON with no "view"', _EXAMPLE, line, 1)
    # These would else pass for unknown keys, and change the answer in silence.
    mines = fields.get("mines") if type(fields.get("mines")) is int else None
    fields = {"neighbours": fields.get("neighbors"), "mine_count": mines} | fields
    shape = read("view", _shape)
    holes = read("holes", lambda cells: _mask(cells, shape))
    read("view", lambda view: Position(view, holes=holes))
    named = read("neighbours", checked_neighbours, neighbours or "square")
    if neighbours not in (None, named):
        raise FormatError(f'"neighbours": "{named}"', f"{neighbours}, as the option says", line, 1)
    regions = [
        checked(f'region {place} in "regions"', lambda it: _region(it, shape), region)
        for place, region in enumerate(read("regions", _listed, []))
    ]
    count, limits = read("mine_count", limits_of), read("mine_limits", _limits)
    if count and limits and count != limits:
        raise FormatError('"mine_count" and "mine_limits" that differ', "one of them", line, 1)
    parts = {
        "flags": read("flags", lambda cells: _mask(cells, shape)),
        "cropped": read("cut", lambda sides: sides_of(_listed(sides)), ()),
        "mines": count or limits,
        "neighbours": named,
        "holes": holes,
        "regions": regions,
    }
    whole = '"cut" or "neighbours"'
    position: Position = checked(whole, lambda view: Position(view, **parts), fields["view"])
    return position


def _shape(view: Any) -> tuple[int, int]:
    widths = {len(_listed(row)) for row in _listed(view)}
    if len(widths) != 1 or any(isinstance(code, bool) for row in view for code in row):
        raise ValueError("a view is rows of integers, all of one length")
    return len(view), widths.pop()


def _mask(cells: Any, shape: tuple[int, int]) -> Mask:
    mask = np.zeros(shape, bool)
    for cell in _cells(cells, shape):
        mask[cell] = True
    return mask


def _region(fields: Any, shape: tuple[int, int]) -> Region:
    if not isinstance(fields, dict) or not {"cells", "mines"} <= fields.keys():
        raise ValueError('a region is an object with "cells" and "mines"')
    return Region(_cells(fields["cells"], shape), fields["mines"], fields.get("name"))


def _cells(cells: Any, shape: tuple[int, int]) -> list[tuple[int, int]]:
    for cell in _listed(cells):
        if not isinstance(cell, list) or list(map(type, cell)) != [int, int]:
            raise ValueError(f"a cell is [row, col], not {cell!r:.40}")
        if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
            raise ValueError(f"{cell!r:.40} is off the {shape[0]}x{shape[1]} board")
    return [(row, col) for row, col in cells]


def _limits(fields: Any) -> MineLimits:
    if not isinstance(fields, dict):
        raise ValueError('the limits are an object with "min" and "max", or with "density"')
    least, most = fields.get("min") or 0, fields.get("max")
    if fields.get("density") is not None:
        if least or most is not None:
            raise ValueError("a density goes with no count")
        return density(fields["density"])
    between(least, least if most is None else most)
    return MineLimits(least, most, fields.get("assumed") is True)


def _listed(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{value!r:.40} is no list")
    return value
