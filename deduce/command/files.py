"""Writing files whole or not at all.

The engine has the same for one file, as it may not import this package, nor this package it.
"""

import errno
import os
from collections.abc import Mapping
from pathlib import Path


def write_whole(files: Mapping[str, bytes]) -> None:
    """Write each beside its target, then rename, so that a failure leaves the old files.

    A read-only file is a PermissionError, though its folder would allow the rename.
    """
    drafts: dict[str, tuple[Path, Path]] = {}
    try:
        for path, data in files.items():
            if os.path.exists(path) and not os.path.isfile(path):
                Path(path).write_bytes(data)  # a device or a pipe cannot be replaced
                continue
            target = Path(os.path.realpath(path))
            drafts[path] = target.with_name(f".{os.urandom(6).hex()}.part"), target
            _write_draft(*drafts[path], data)
        # If the renaming is cut short, a file is missing, but no old one stands beside a new one.
        for path in [*drafts][1:]:
            drafts[path][1].unlink(missing_ok=True)
        for path in drafts:
            os.replace(*drafts[path])
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        for draft, _ in drafts.values():
            if draft.exists():
                draft.unlink()


def _write_draft(draft: Path, target: Path, data: bytes) -> None:
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only")
    with draft.open("xb") as stream:
        if target.exists():
            draft.chmod(target.stat().st_mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
