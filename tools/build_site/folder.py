"""Writing into a folder that may hold an earlier build, and the user's own files.

A record there lists what a build wrote. Only a file that is still as listed is ever replaced or
removed.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from deduce.command.files import write_whole
from tools.build_site.archives import Files

RECORD = "built-files.txt"
_HEADING = "# What tools.build_site wrote here, and so may replace."


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Raises OSError if writing these would lose something."""
    if folder.exists() and not folder.is_dir():
        raise OSError(f"{folder} is not a folder")
    ours = _built(folder).keys() | ({RECORD} if _record(folder) else set())
    for name in [*names, RECORD]:
        if os.path.lexists(folder / name) and name not in ours:
            raise OSError(
                f"{folder / name} is not as a build left it, and would be lost; "
                "move it, or choose another folder"
            )


def write(folder: Path, files: Files) -> None:
    """The earlier build is removed last, so the folder holds a whole site at every moment."""
    check_free(folder, files)
    old, new = _built(folder), [_line(name, data) for name, data in files.items()]
    _put(folder / RECORD, "\n".join([_HEADING, *old.values(), *new, ""]).encode())
    for name, data in files.items():
        _put(folder / name, data)
    for name in old.keys() - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # it holds more
            os.removedirs((folder / name).parent)
    _put(folder / RECORD, "\n".join([_HEADING, *new, ""]).encode())


def _record(folder: Path) -> list[str]:
    path = folder / RECORD
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    return lines if lines[:1] == [_HEADING] else []


def _built(folder: Path) -> dict[str, str]:
    """The record's line for each file that is unchanged."""
    unchanged = {}
    for line in _record(folder)[1:]:
        name = line.partition("  ")[2]
        path = folder.resolve() / name
        is_inside = path.resolve() == path and folder.resolve() in path.parents
        if is_inside and path.is_file() and line == _line(name, path.read_bytes()):
            unchanged[name] = line
    return unchanged


def _line(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole({str(path): data})
