"""Write the page as a site that any static host can serve. Needs pip and Node.js."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from deduce import console
from tools.build_site import archives, downloads, files, folder


def main(argv: Sequence[str] | None = None) -> int:
    parser = console.Parser(prog="python -m tools.build_site", description=__doc__)
    parser.add_argument("dir", type=Path, metavar="DIR", help="an earlier build there is replaced")
    target = parser.parse_args(argv).dir
    try:
        folder.check_free(target, files.AT_THE_TOP)
        with tempfile.TemporaryDirectory() as scratch:
            pyodide, wheels = downloads.pyodide(Path(scratch)), downloads.wheels(Path(scratch))
            runtime = archives.runtime(pyodide, wheels, Path(scratch))
        folder.write(target, files.site(runtime))
    except (OSError, ValueError) as error:
        console.complain("build_site", console.cause_of(error))
        return 2
    print(f"The site is in {target}. See it with: python -m http.server -b localhost -d {target}")
    return 0


if __name__ == "__main__":
    sys.exit(console.run_command(main))
