"""Writing a file whole or not at all.

The engine has the same function, as it may not import this package, nor this package it.
"""

import errno
import os
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the target, then rename, so that a failure leaves the old file as it was.

    A read-only file is a PermissionError, though its folder would allow the rename.
    """
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, "The file is read-only")
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
