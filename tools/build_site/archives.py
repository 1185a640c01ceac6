"""Pyodide, and all the Python that it runs as bytecode, which halves the wait for an answer."""

import gzip
import io
import json
import re
import zipfile
from pathlib import Path

from tools.build_site.downloads import run

Files = dict[str, bytes]

ROOT = Path(__file__).parents[2]
_OF_PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
_UNUSED = re.compile(
    r"/(tests|__pycache__)/|\.(pyi|pxd|h|a)$|\.data/|_tests\.cpython"
    r"|^numpy/(f2py|testing|_pyinstaller|random/_examples)/|^pysat/(examples|allies)/"
    r"|^minesweeper/web/(page|site)/"
)


def runtime(pyodide: Path, wheels: list[Path], scratch: Path) -> Files:
    """The files that worker.js loads."""
    packages = files_in(ROOT, "deduce/**/*") | files_in(ROOT, "minesweeper/**/*")
    for wheel in wheels:
        packages |= _unzipped(wheel)
    sources = {
        "python_stdlib.zip": _unzipped(pyodide / "python_stdlib.zip"),
        "packages.zip": {name: data for name, data in packages.items() if not _UNUSED.search(name)},
    }
    for name, files in sources.items():
        (scratch / name).write_bytes(_zipped(files, zipfile.ZIP_STORED))
    # Only the Python that will run the bytecode can write it.
    run("node", Path(__file__).with_name("compile.mjs"), pyodide, *(scratch / n for n in sources))
    library, packages = (_unzipped(scratch / name) for name in sources)
    compiled = {
        "python_stdlib.zip": _zipped(library, zipfile.ZIP_DEFLATED),
        "packages.bin": _packed(packages),
    }
    # Not every host knows that .mjs is JavaScript, so those become .js.
    return compiled | {
        name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in _OF_PYODIDE
    }


def files_in(folder: Path, pattern: str = "**/*") -> Files:
    found = sorted(filter(Path.is_file, folder.glob(pattern)))
    named = {file.relative_to(folder).as_posix(): file for file in found}
    return {name: file.read_bytes() for name, file in named.items() if file.name[0] != "."}


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zipped(files: Files, compression: int) -> bytes:
    """With no dates, so that the same source gives the same build."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return data.getvalue()


def _packed(files: Files) -> bytes:
    """As site/packages.js reads it. It is not named .gz, as some hosts would then unpack it."""
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return gzip.compress(b"".join([f"{sizes}\n".encode(), *files.values()]), 6, mtime=0)
