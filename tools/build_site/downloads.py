"""What the site takes from others, fetched by npm and pip as they are configured."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

# Each with the SHA-256 of its file. The wheels must be for this Pyodide's Python and platform.
PYODIDE = "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
WHEELS = {
    "numpy==2.6.0rc1": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    "python-sat==1.9.dev27": "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb",
}
_PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def pyodide(scratch: Path) -> Path:
    """The folder of the unpacked package."""
    package, digest = PYODIDE
    run("npm", "pack", package, "--ignore-scripts", "--pack-destination", scratch)
    [archive] = verified(scratch, "*.tgz", {digest})
    shutil.unpack_archive(archive, scratch, filter="data")
    return scratch / "package"


def wheels(scratch: Path) -> list[Path]:
    options = ["--pre", "--no-deps", "--only-binary=:all:", *_PLATFORM]
    run(sys.executable, "-m", "pip", "download", *options, "--dest", scratch, *WHEELS)
    return verified(scratch, "*.whl", set(WHEELS.values()))


def verified(folder: Path, pattern: str, digests: set[str]) -> list[Path]:
    found = sorted(folder.glob(pattern))
    for file in found:
        if (digest := hashlib.sha256(file.read_bytes()).hexdigest()) not in digests:
            raise ValueError(f"{file.name} is not the file that is pinned: its SHA-256 is {digest}")
    return found


def run(program: str, *arguments: str | Path) -> None:
    if not (path := shutil.which(program)):
        raise OSError(f"{program} is not on the PATH; the build needs Node.js, with its npm")
    done = subprocess.run([path, *arguments], capture_output=True)
    if done.returncode:
        sys.stderr.write(done.stderr.decode(errors="replace"))
        raise OSError(f"{Path(program).name} failed, as it says above")
