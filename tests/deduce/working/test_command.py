import json
import os
import shutil
from pathlib import Path

import pytest

import deduce
from deduce.command import main as command
from tests.deduce.working.test_certificate import by_dratify

DATA = Path(__file__).parents[3] / "data"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command, in a folder that holds only the exercises."""
    for number in "123":
        shutil.copy(DATA / f"lista_{number}.txt", tmp_path / number)
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            code = command.main(line.split())
        except SystemExit as refusal:
            code = refusal.code
        return code, *capsys.readouterr()

    return run


def written():
    return {name: Path(name).read_text() for name in os.listdir() if name not in "123"}


@pytest.mark.parametrize(("file", "code"), [("1", 0), ("2", 0), ("3", 1)])
def test_queries_only_add_to_the_answer(run, file, code):
    usual, with_queries = run(f"{file} --json"), run(f"{file} --json --queries")
    fields = json.loads(with_queries[1])
    queries = fields.pop("queries")
    assert (with_queries[0], fields) == (code, json.loads(usual[1]))
    assert len(queries) == (deduce.read(file).view == -1).sum()
    mines = [q["cell"] for q in queries if q["can_be_mine"] and not q["can_be_safe"]]
    assert mines == fields.get("mines", [])
    text = run(f"{file} --queries")[1]
    assert text.isascii() and text.count("\n") < 70


def test_dimacs_goes_alone_to_standard_output(run):
    assert run("1 --dimacs -") == (0, deduce.to_dimacs(deduce.read("1")), "")
    assert not written()


@pytest.mark.parametrize(("file", "code"), [("1", 0), ("3", 1)])
def test_a_certificate_is_a_pair_of_files_and_can_be_written_again(run, file, code):
    run("2 --certificate p")
    result = run(f"{file} --certificate p --json")
    pair = {"cnf": "p.cnf", "drat": "p.drat", "uses_count": False}
    assert (result[0], json.loads(result[1])["certificate"]) == (code, pair)
    assert by_dratify(written()["p.cnf"], written()["p.drat"]) and len(written()) == 2


def test_nothing_decided_is_said_and_nothing_written(run):
    Path("1").write_text("[[-1, 1, -1]]")
    assert "nothing is decided" in run("1 --certificate p")[1]
    assert json.loads(run("1 --certificate p --json")[1])["certificate"] is None
    assert not written()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("p.cnf --certificate p", "overwrite"),
        ("1 --certificate p --dimacs p.cnf", "overwrite"),
        ("1 2 --certificate p", "several"),
        ("1 --certificate -", "a name"),
        ("1 --certificate nowhere/p", "nowhere/p.cnf"),
        ("1 --dimacs - --json", "only the CNF"),
    ],
)
def test_mistakes_lose_nothing(run, line, cause):
    shutil.copy("1", "p.cnf")
    code, _, complaint = run(line)
    assert (code, complaint.count("\n")) == (2, 1) and cause in complaint
    assert written() == {"p.cnf": Path("1").read_text()}


def test_a_failure_on_the_second_file_leaves_the_old_pair(run):
    run("1 --certificate p")
    before = written()
    Path("p.drat").chmod(0o444)
    code, _, complaint = run("2 --certificate p")
    assert (code, written()) == (2, before) and "p.drat" in complaint


def test_ctrl_c_between_the_files_leaves_no_mismatched_pair(run, monkeypatch):
    def replace_only_the_cnf(draft, target, replace=os.replace):
        if target.suffix != ".cnf":
            raise KeyboardInterrupt
        replace(draft, target)

    run("1 --certificate p")
    monkeypatch.setattr(os, "replace", replace_only_the_cnf)
    assert (run("2 --certificate p")[0], [*written()]) == (130, ["p.cnf"])


@pytest.mark.parametrize("options", ["--dimacs a", "--dimacs -", "--certificate p", "--queries"])
def test_the_time_limit_covers_them(run, options):
    code, out, complaint = run(f"1 {options} --time-limit 0")
    assert (code, written()) == (3, {})
    assert ("was written" in out + complaint) == (options != "--queries")


def test_verdicts_outlast_a_limit_in_the_proof(run, monkeypatch):
    def certify(finding):
        raise deduce.LimitReached("the time limit was reached")

    monkeypatch.setattr("deduce.working.certificate.certify", certify)
    fields = json.loads(run("1 --certificate p --json")[1])
    assert (fields["status"], fields["mines"], fields["undecided"]) == ("incomplete", [[1, 3]], [])
    assert fields["message"].endswith("no certificate was written")
    assert "no layout fits" in run("3 --certificate p")[1]
