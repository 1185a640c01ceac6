import subprocess
import sys

import pytest

import deduce
import minesweeper

# Runs a package as `python -m` does, and presses Ctrl-C as a module is about to load.
INTERRUPTED = """
import runpy, signal, sys
_, module, *sys.argv = sys.argv
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == module:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
runpy.run_module(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "command"),
    [
        ("numpy", "deduce --version"),
        ("datetime", "deduce --version"),  # NumPy's C code makes an ImportError of that one
        ("numpy", "minesweeper --version"),
        ("uvicorn", "minesweeper web --no-browser --port 0"),
    ],
)
def test_ctrl_c_while_a_command_loads_ends_it_quietly(module, command):
    arguments = [sys.executable, "-c", INTERRUPTED, module, *command.split()]
    done = subprocess.run(arguments, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize("package", [deduce, minesweeper])
def test_the_public_names_are_there_and_no_others(package):
    assert all(hasattr(package, name) and name in dir(package) for name in package.__all__)
    assert not hasattr(package, "no_such_name")
