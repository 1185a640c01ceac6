"""All of the build that needs no download. tests/minesweeper/web/test_site.py tries the result."""

import hashlib
import json
import re

import pytest

from tools.build_site import downloads, files, folder
from tools.build_site.__main__ import main
from tools.build_site.archives import files_in

OLD = {"build-1/a.js": b"a", "build-1/deep/b.js": b"b", "index.html": b"old"}
NEW = {"build-2/a.js": b"A", "index.html": b"new"}


def contents(path):
    return {name: data for name, data in files_in(path).items() if name != folder.RECORD}


def test_the_page_and_the_manifest_name_only_files_of_their_own_build():
    site, other = files.site({"x": b"1"}), files.site({"x": b"2"})
    assert site.keys() & other.keys() == set(files.AT_THE_TOP)
    page = site["index.html"].decode()
    links = re.findall(r'(?:src|href)="([^#"][^"]*)"', page)
    links += [icon["src"] for icon in json.loads(site["manifest.json"])["icons"]]
    assert "manifest.json" in links
    assert [link for link in links if link not in site] == []
    assert "default-src 'self'" in page


def test_a_new_build_replaces_the_old_one_whole(tmp_path):
    folder.write(tmp_path, OLD)
    folder.write(tmp_path, NEW)
    assert contents(tmp_path) == NEW
    assert not (tmp_path / "build-1").exists()


def test_what_the_user_added_or_changed_is_kept(tmp_path):
    own = {"CNAME": b"mine", "build-1/notes.txt": b"mine", "build-1/a.js": b"edited"}
    folder.write(tmp_path, OLD)
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    folder.write(tmp_path, NEW)
    assert contents(tmp_path) == NEW | own


@pytest.mark.parametrize("name", ["index.html", folder.RECORD])
@pytest.mark.parametrize("earlier", [{}, OLD], ids=["first build", "edited since"])
def test_a_file_of_the_users_in_the_way_stops_the_build(tmp_path, capsys, name, earlier):
    folder.write(tmp_path, earlier)
    (tmp_path / name).write_text("mine")
    before = files_in(tmp_path)
    assert main([str(tmp_path)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert files_in(tmp_path) == before


def test_a_record_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    folder.write(tmp_path / "site", OLD)
    with (tmp_path / "site" / folder.RECORD).open("a") as record:
        record.write(f"{hashlib.sha256(b'mine').hexdigest()}  ../mine\n")
    folder.write(tmp_path / "site", NEW)
    assert (tmp_path / "mine").exists()


def test_a_download_that_is_not_the_pinned_one_is_refused(tmp_path):
    (tmp_path / "numpy.whl").write_bytes(b"something else")
    with pytest.raises(ValueError, match=r"numpy\.whl is not the file that is pinned"):
        downloads.verified(tmp_path, "*.whl", set(downloads.WHEELS.values()))


def test_missing_node_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert main([str(tmp_path)]) == 2
    assert "needs Node.js" in capsys.readouterr().err
