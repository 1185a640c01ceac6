"""Saved games: a NumPy `.npz` archive with no pickle. The format is in docs/engine.md."""

import io
import math
import os
import zipfile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias, get_args

import numpy as np

from minesweeper.engine import rules
from minesweeper.engine.files import write_whole
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.record import Aid, Difficulty, Earlier, Kind, Move, Record, Start, Terms
from minesweeper.engine.rules import GameStatus, Pending

File: TypeAlias = str | os.PathLike[str] | BinaryIO
Entries: TypeAlias = dict[str, Any]

FORMAT, VERSION = "minesweeper-deduce game", 3
MAX_MOVES = 5_000_000
_MASKS = ("mines", "opened", "flags")
_KINDS: tuple[Kind, ...] = get_args(Kind)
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
    record: Record | None


class _Refused(ValueError):
    pass


def pack(saved: Saved) -> Entries:
    """The archive's entries. This is quick, and later moves leave them as they are."""
    first_click, seed = saved.pending or ("any", 0)
    entries: Entries = {
        "format": FORMAT,
        "version": _oldest_version_for(saved.record),
        "shape": saved.mines.shape,
        "mine_count": saved.mine_count,
        "status": saved.status.name,
        "seconds": saved.seconds,
        "exploded": np.array(saved.exploded or (), np.int64),
        "first_click": first_click,
        "seed": np.int64(seed),
    }
    entries |= {name: np.packbits(getattr(saved, name)) for name in _MASKS}
    return entries | (_pack_record(saved.record) if saved.record else {})


def _oldest_version_for(record: Record | None) -> int:
    return 1 if not record else 3 if record.terms else 2


def _pack_record(record: Record) -> Entries:
    if len(record.moves) > MAX_MOVES:
        raise ValueError(f"a saved game holds at most {MAX_MOVES:,} moves")
    moves = [(_KINDS.index(move.kind), *move.cell) for move in record.moves]
    entries: Entries = {
        "moves": np.array(moves, np.int32).reshape(-1, 3),
        "move_seconds": np.array([move.seconds for move in record.moves], float),
        "start": record.start,
        "no_guess": record.no_guess,
        "difficulty": record.difficulty or "",
        "aids": " ".join(sorted(record.aids)),
        "attempt": record.attempt,
    }
    if record.earlier:
        entries["earlier_opened"], entries["earlier_flags"] = map(np.packbits, record.earlier)
    if record.terms:
        entries["mode"], entries["time_limit"] = record.mode, record.terms.time_limit
        entries["moving_seed"] = np.int64(record.terms.seed)
        entries["unjudged"] = np.array(sorted(record.unjudged), np.int32)
    return entries


def write(file: File, entries: Entries) -> None:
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


class _Archive(zipfile.ZipFile):
    """Reads entries without `numpy.load`, which allocates whatever an array's header claims."""

    def has(self, name: str) -> bool:
        return f"{name}.npy" in self.namelist()

    def array(self, name: str, kinds: str, row: tuple[int, ...] = (), most_bytes: int = 0) -> Any:
        """An entry of one of these kinds of dtype, whose shape after the first axis is `row`."""
        with self.open(f"{name}.npy") as stream:
            data = stream.read(most_bytes + _SMALL_ENTRY)
            if stream.read(1):
                raise ValueError(f"{name} is too long")
        np.lib.format.read_magic(header := io.BytesIO(data))
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(header)
        if dtype.kind not in kinds or shape[1:] != row or by_columns:
            raise ValueError(f"{name} is the wrong kind of array")
        return np.frombuffer(data, dtype, offset=header.tell()).reshape(shape)

    def fact(self, name: str, kinds: str) -> Any:
        return self.array(name, kinds).item()

    def mask(self, name: str, rows: int, cols: int) -> Mask:
        size = -(-rows * cols // 8)
        bits = self.array(name, "u", most_bytes=size).reshape(size)
        return np.unpackbits(bits, count=rows * cols).reshape(rows, cols).view(bool)


def _parse(data: bytes) -> Saved:
    if not data.startswith(b"PK"):
        raise _Refused(
            "this is not a saved game" if data else "the file is empty, not a saved game"
        )
    with _Archive(io.BytesIO(data)) as archive:
        if not archive.has("format") or archive.fact("format", "U") != FORMAT:
            raise _Refused("this is not a saved game")
        if (version := archive.fact("version", "iu")) > VERSION:
            raise _Refused(
                f"the game was saved in format {version}, by a newer release; this one reads "
                f"formats up to {VERSION}, so upgrade minesweeper-deduce"
            )
        rows, cols = rules.checked_shape(*archive.array("shape", "iu"))
        mines, opened, flags = (archive.mask(name, rows, cols) for name in _MASKS)
        first_click = archive.fact("first_click", "U")
        exploded = archive.array("exploded", "iu").tolist()
        record = None if version == 1 else _parse_record(archive, rows, cols)
        if record and version == 3:
            record.terms, record.unjudged = _parse_terms(archive, len(record.moves))
        return Saved(
            mines,
            opened,
            flags,
            rules.checked_mine_count(archive.fact("mine_count", "iu"), rows, cols, first_click),
            GameStatus[archive.fact("status", "U")],
            float(archive.fact("seconds", "fiu")),
            rules.checked_cell(exploded[0], exploded[1], rows, cols) if exploded else None,
            None if first_click == "any" else Pending(first_click, archive.fact("seed", "iu")),
            record,
        )


def _parse_record(archive: _Archive, rows: int, cols: int) -> Record:
    moves = archive.array("moves", "i", (3,), most_bytes=12 * MAX_MOVES)
    times = archive.array("move_seconds", "f", most_bytes=8 * len(moves))
    start, aids = archive.fact("start", "U"), set(archive.fact("aids", "U").split())
    difficulty, attempt = archive.fact("difficulty", "U"), archive.fact("attempt", "iu")
    if not (
        ((moves >= 0) & (moves < (len(_KINDS), rows, cols))).all()
        and not np.isinf(times).any()
        and start in get_args(Start)
        and aids <= set(get_args(Aid))
        and difficulty in ("", *get_args(Difficulty))
        and attempt >= 1
    ):
        raise ValueError("the record holds a value that it cannot")
    earlier = None
    if archive.has("earlier_opened") or archive.has("earlier_flags"):
        earlier = Earlier(*(archive.mask(f"earlier_{mask}", rows, cols) for mask in _MASKS[1:]))
    return Record(
        [
            Move(_KINDS[kind], (row, col), None if math.isnan(seconds) else seconds)
            for (kind, row, col), seconds in zip(moves.tolist(), times.tolist(), strict=True)
        ],
        earlier,
        start,
        archive.fact("no_guess", "b"),
        difficulty or None,
        aids,
        attempt,
    )


def _parse_terms(archive: _Archive, moves: int) -> tuple[Terms, set[int]]:
    mode, seed = archive.fact("mode", "U"), archive.fact("moving_seed", "iu")
    terms = Terms(mode == "strict", seed, archive.fact("time_limit", "f"))
    unjudged = set(archive.array("unjudged", "i", most_bytes=4 * moves).tolist())
    if not (
        mode == terms.mode
        and 0 <= seed < 2**63
        and terms.time_limit >= 0
        and all(0 <= place < moves for place in unjudged)
    ):
        raise ValueError("the terms hold a value that they cannot")
    return terms, unjudged


def _checked(saved: Saved) -> Saved:
    """The game, if the rules could have led to it."""
    mines, opened, flags, mine_count, status, seconds, exploded, pending, record = saved
    opened_count = np.count_nonzero(opened)
    if status is GameStatus.DEFEAT:
        fits = exploded is not None and mines[exploded] and opened_count == opened.size
    else:
        cleared = 0 < opened_count == opened.size - mine_count
        fits = cleared == (status is GameStatus.VICTORY) and exploded is None
        fits = fits and not (opened & (mines | flags)).any()
    if record:
        fits = fits and all(opened[m.cell] for m in record.moves if m.kind in ("open", "chord"))
        fits = fits and not (record.earlier and (record.earlier.opened & (mines | ~opened)).any())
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
