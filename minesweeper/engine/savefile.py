"""Saved games: a NumPy `.npz` archive with no pickle. The format is in docs/engine.md."""

import io
import math
import os
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

import numpy as np

from minesweeper.engine import rules
from minesweeper.engine.files import write_whole
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.rules import GameStatus, Pending

File: TypeAlias = str | os.PathLike[str] | BinaryIO

FORMAT, VERSION = "minesweeper-deduce game", 1
_MASKS = ("mines", "opened", "flags")
_SMALL_ENTRY = 1024  # bytes: an array's header, and any one fact


class Saved(NamedTuple):
    mines: Mask
    opened: Mask
    flags: Mask
    mine_count: int
    status: GameStatus
    seconds: float
    exploded: Cell | None
    pending: Pending | None


class _Refused(ValueError):
    pass


def write(file: File, saved: Saved) -> None:
    first_click, seed = saved.pending or ("any", 0)
    entries: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "shape": saved.mines.shape,
        "mine_count": saved.mine_count,
        "status": saved.status.name,
        "seconds": saved.seconds,
        "exploded": np.array(saved.exploded or (), np.int64),
        "first_click": first_click,
        "seed": np.int64(seed),
    }
    entries |= {name: np.packbits(getattr(saved, name)) for name in _MASKS}
    np.savez_compressed(archive := io.BytesIO(), **entries)
    if isinstance(file, str | os.PathLike):
        write_whole(file, archive.getvalue())
    else:
        file.write(archive.getvalue())


def read(file: File) -> Saved:
    is_path = isinstance(file, str | os.PathLike)
    data = Path(file).read_bytes() if isinstance(file, str | os.PathLike) else file.read()
    if not isinstance(data, bytes):
        raise TypeError("a saved game is binary: open the file with mode 'rb'")
    try:
        return _checked(_parse(data))
    except MemoryError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy each have their own for a damaged archive
        cause = error if isinstance(error, _Refused) else "the saved game is cut off or damaged"
        raise ValueError(f"{file}: {cause}" if is_path else str(cause)) from error


def _parse(data: bytes) -> Saved:
    if not data.startswith(b"PK"):
        raise _Refused(
            "this is not a saved game" if data else "the file is empty, not a saved game"
        )
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:

        def entry(name: str, size: int = 0) -> Any:
            if archive.zip.getinfo(f"{name}.npy").file_size > size + _SMALL_ENTRY:
                raise ValueError(f"{name} is too long")
            return archive[name]

        if "format" not in archive or entry("format").tolist() != FORMAT:
            raise _Refused("this is not a saved game")
        if (version := int(entry("version"))) != VERSION:
            raise _Refused(
                f"the game was saved in format {version}, by a newer release; this one reads "
                f"format {VERSION}, so upgrade minesweeper-deduce"
            )
        rows, cols = rules.checked_shape(*entry("shape"))
        size = -(-rows * cols // 8)
        mines, opened, flags = (
            np.unpackbits(entry(name, size).reshape(size), count=rows * cols)
            .reshape(rows, cols)
            .view(bool)
            for name in _MASKS
        )
        first_click, exploded = entry("first_click").item(), entry("exploded").tolist()
        return Saved(
            mines,
            opened,
            flags,
            rules.checked_mine_count(entry("mine_count").item(), rows, cols, first_click),
            GameStatus[entry("status").item()],
            float(entry("seconds")),
            rules.checked_cell(exploded[0], exploded[1], rows, cols) if exploded else None,
            None if first_click == "any" else Pending(first_click, int(entry("seed"))),
        )


def _checked(saved: Saved) -> Saved:
    """The game, if the rules could have led to it."""
    mines, opened, flags, mine_count, status, seconds, exploded, pending = saved
    opened_count = np.count_nonzero(opened)
    if status is GameStatus.DEFEAT:
        fits = exploded is not None and mines[exploded] and opened_count == opened.size
    else:
        cleared = 0 < opened_count == opened.size - mine_count
        fits = cleared == (status is GameStatus.VICTORY) and exploded is None
        fits = fits and not (opened & (mines | flags)).any()
    untouched = not (opened_count or flags.any() or seconds)
    if not (
        fits
        and (untouched or status is not GameStatus.NOT_STARTED)
        and np.count_nonzero(mines) == (0 if pending else mine_count)
        and not (pending and (opened_count or pending.seed < 0))
        and math.isfinite(seconds)
    ):
        raise _Refused("the saved game is damaged: its parts disagree")
    return saved
