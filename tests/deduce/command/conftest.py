import shutil
from pathlib import Path

import pytest

from deduce.command.main import main

ROOT = Path(__file__).parents[3]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def file(tmp_path):
    def file(text, name="position.txt"):
        (path := tmp_path / name).write_text(str(text))
        return path

    return file
