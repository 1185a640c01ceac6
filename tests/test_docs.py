"""The `pycon` and `console` examples of the README and docs, run as written."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import deduce.command.main
import minesweeper.commands.main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {"deduce": deduce.command.main.main, "minesweeper": minesweeper.commands.main.main}


def examples(language):
    fenced = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page.name: "\n".join(fenced.findall(page.read_text("utf-8"))) for page in PAGES}
    return [pytest.param(text, id=name) for name, text in found.items() if text]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", examples("pycon"))
def test_python_examples(text):
    test = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("text", examples("console"))
def test_command_examples(text, capsys):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        program, *arguments = shlex.split(line)
        COMMANDS[program](arguments)
        printed = "".join(capsys.readouterr()).strip()
        assert doctest.OutputChecker().check_output(expected.strip(), printed, doctest.ELLIPSIS), (
            printed
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8").lower()
        headings = [re.sub(r"[^\w -]", "", title) for title in re.findall(r"(?m)^#+ (.*)", text)]
        assert anchor in [title.replace(" ", "-") for title in headings]


@pytest.mark.filterwarnings("ignore")
def test_the_data_set_example(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    pytest.importorskip("datasets")  # no dependency of ours; .ci/run installs it for this test
    for split in ("train", "test"):
        COMMANDS["minesweeper"](f"puzzles --kind puzzle --split {split} --count 2 --json".split())
        Path(f"{split}.jsonl").write_text(capsys.readouterr().out)
    (code,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/puzzles.md").read_text("utf-8"))
    exec(code, names := {})
    rows = names["data"]["test"][:]
    assert names["reward"]([rows["answer"][0], "pass"], **rows) == [1, 0]
