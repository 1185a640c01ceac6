"""A task's id and its split. Data sets rely on both, so neither may ever change."""

import hashlib
from typing import Literal, TypeAlias

import numpy as np

from minesweeper.engine.neighbours import Numbers

Split: TypeAlias = Literal["train", "test"]
SPLITS: tuple[Split, ...] = ("train", "test")


def id_of(kind: str, mine_count: int, view: Numbers) -> str:
    return hashlib.sha256(f"{kind} {mine_count} ".encode() + _canonical(view)).hexdigest()[:16]


def split_of(view: Numbers) -> Split:
    return "train" if int.from_bytes(hashlib.sha256(_canonical(view)).digest()) % 5 else "test"


def _canonical(view: Numbers) -> bytes:
    """The same for all eight ways to turn and mirror the view."""
    codes = view.astype(np.int8, copy=False)
    return min(
        f"{len(turned)} ".encode() + turned[::down, ::right].tobytes()
        for turned in (codes, codes.T)
        for down in (1, -1)
        for right in (1, -1)
    )
