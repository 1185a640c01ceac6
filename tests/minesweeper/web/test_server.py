import io
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from PIL import Image

from minesweeper.commands.main import main
from minesweeper.web import app, server
from tests.minesweeper.web.browser import serving
from tests.minesweeper.web.test_answers import board
from tests.minesweeper.web.user import DATA

ASKED = {"board": board("-----/11211"), "questions": ["marks", "odds"], "cell": None}


@pytest.fixture(scope="module")
def client():
    with (
        serving() as address,
        httpx.Client(base_url=address, trust_env=False, timeout=30) as client,
    ):
        yield client


def test_the_page_comes_with_a_policy_that_allows_nothing_from_elsewhere(client):
    page = client.get("/")
    assert "<title>Minesweeper analyser" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert client.get("/main.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
    ids=str,
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.post("/api/ask", json=ASKED, headers=headers).status_code == status
    assert client.get("/", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/%2e%2e/app.py", "/..%2fapp.py", "/app.py", "/styles/", "/%00"])
def test_only_its_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_there_is_no_file_unless_one_was_given(client):
    assert client.post("/api/file").status_code == 404


def blank_picture():
    Image.new("RGB", (200, 200), "grey").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"2 2\n-1 -1\n1", "line 3"),
        (b"\x89PNG\r\n\x1a\n", "damaged picture"),
        (blank_picture(), "drag a box"),
        (b"1XY\n1XY", "Other symbols"),
        (b"-" * 301, "up to 300 cells a side"),
        (bytes(app.MAX_BYTES + 1), "larger than 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_cause_in_the_terms_of_the_page(client, data, words):
    response = client.post("/api/open?name=upload", content=data)
    assert response.status_code in (400, 413)
    assert words in response.json()["message"]
    assert " --" not in response.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 5000,
        json.dumps(ASKED | {"board": board("1x")}),
        json.dumps(ASKED | {"board": board("1-") | {"rows": 2}}),
        json.dumps(ASKED | {"questions": ["proof"], "cell": [9, 9]}),
        json.dumps(ASKED | {"questions": ["proof"], "cell": [1, 0]}),
    ],
    ids=lambda body: body[-20:],
)
def test_a_malformed_question_is_refused(client, body):
    assert client.post("/api/ask", content=body).status_code == 400


def test_work_ends_at_its_time_limit(client):
    asked = ASKED | {"board": board("------/112211")}
    assert list(client.post("/api/ask?seconds=0", json=asked).json()) == ["limit"]
    assert "limit" not in client.post("/api/ask", json=asked).json()


def test_hard_work_blocks_no_other_and_ends_when_the_page_hangs_up(client, endless):
    endless("odds")
    body = json.dumps(ASKED)
    with socket.create_connection((client.base_url.host, client.base_url.port)) as page:
        head = f"POST /api/ask HTTP/1.1\r\nhost: localhost\r\ncontent-length: {len(body)}"
        page.sendall(f"{head}\r\n\r\n{body}".encode())
        assert endless.started.wait(20)
        assert client.post("/api/ask", json=ASKED | {"questions": ["marks"]}).json() == {
            "marks": "SMSMS     "
        }
        assert not endless.stopped.is_set()
    assert endless.stopped.wait(20)


def test_hard_work_ends_when_the_server_stops(endless):
    endless("odds")
    with ThreadPoolExecutor() as pool:
        with serving() as address:
            url = f"{address}api/ask"
            response = pool.submit(httpx.post, url, json=ASKED, trust_env=False, timeout=30)
            assert endless.started.wait(20)
        assert endless.stopped.is_set()
        assert isinstance(response.exception(), httpx.TransportError)


def test_a_reply_is_never_held_back_to_fill_a_packet():
    with server.listen(0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_busy_port_gets_a_clear_line(client, capsys):
    assert main(["web", "--no-browser", "--port", str(client.base_url.port)]) == 2
    assert capsys.readouterr().err == (
        f"minesweeper: cannot use port {client.base_url.port}: another program is using it; "
        "choose another with --port\n"
    )


def test_without_a_port_a_busy_one_is_passed_over(client, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", client.base_url.port)
    with server.listen(None) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1"
    assert port != client.base_url.port


def test_a_missing_file_or_extra_is_told_before_anything_starts(capsys, monkeypatch):
    assert main(["web", "nowhere.png"]) == 2
    assert "nowhere.png: No such file" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["web"]) == 2
    assert "pip install '.[web]'" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_the_command_opens_the_browser_serves_its_file_and_stops_during_an_upload():
    file = DATA / "lista_1.txt"
    script = (
        "import sys, webbrowser; webbrowser.open = lambda address: print(address, flush=True)\n"
        "from minesweeper.commands.main import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "web", file, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as web:
        try:
            line, opened = web.stdout.readline(), web.stdout.readline().strip()
            assert opened in line
            served = httpx.post(opened.replace("#file", "api/file"), trust_env=False, timeout=30)
            assert (served.content, served.headers["x-name"]) == (file.read_bytes(), file.name)
            with socket.create_connection((served.url.host, served.url.port)) as stalled:
                head = "POST /api/open HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9"
                stalled.sendall(f"{head}\r\nexpect: 100-continue\r\n\r\n".encode())
                assert b"100 Continue" in stalled.recv(99)
                web.send_signal(signal.SIGINT)
                assert (web.wait(30), web.stderr.read()) == (130, "")
        finally:
            web.kill()
