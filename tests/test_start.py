"""`betalib start`, from a clone and from a built wheel."""

import json
import re
import shutil
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile

import pytest
from browsing import BETALIB, free_port, serving
from conftest import missing

from betalib.commands.start import copy_missing, split_folder
from betalib.course import lessons


def test_only_missing_lessons_are_added(tmp_path):
    folder = tmp_path / "my lessons" / "é"
    assert len(copy_missing(folder)) == 10
    first, second, *_ = sorted(folder.iterdir())
    first.write_text("my own work")
    second.unlink()
    assert [path.name for path in copy_missing(folder)] == [second.name]
    assert first.read_text() == "my own work"
    assert second.read_bytes() == lessons()[1].read_bytes()


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "beta-lessons", ""),
        ("mine --port 9", "mine", "--port 9"),
        ("--port 9 mine", "mine", "--port 9"),
        ("--no-browser mine --port=9", "mine", "--no-browser --port=9"),
        ("--ip 127.0.0.2", "beta-lessons", "--ip 127.0.0.2"),
    ],
)
def test_the_folder_is_told_from_the_options(words, folder, options):
    found, passed_on = split_folder(words.split())
    assert (found.name, passed_on) == (folder, options.split())


@pytest.mark.parametrize(
    ("words", "cause"), [(["a file"], "is a file"), (["a", "b"], "one folder")]
)
def test_a_bad_folder_gets_one_clear_line(tmp_path, words, cause):
    (tmp_path / "a file").write_text("kept")
    done = subprocess.run([BETALIB, "start", *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "a file").read_text() == "kept"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_is_private_whatever_the_settings_and_stops_cleanly(tmp_path, stop):
    (tmp_path / "config").mkdir()
    lax = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "config/jupyter_server_config.json").write_text(json.dumps(lax))
    port = free_port()
    with serving([BETALIB, "start", "--no-browser", "--port", str(port)], port, tmp_path) as server:
        contents = f"http://127.0.0.1:{port}/api/contents"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(contents)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", port))
        log = (tmp_path / "server.log").read_text()
        token = re.search(r"/lab/tree/01_coin_intuition.ipynb\?token=(\w{32,})", log)[1]
        listed = json.load(urllib.request.urlopen(f"{contents}?token={token}"))["content"]
        assert len(listed) == 10 and (tmp_path / "beta-lessons").is_dir()
        server.send_signal(stop)
        assert server.wait(60) == 0
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def test_the_wheel_holds_the_lessons_and_nothing_private(tmp_path, request):
    uv = shutil.which("uv") or missing("building the wheel needs `uv` on PATH")
    source = tmp_path / "source"
    shutil.copytree(request.config.rootpath, source, ignore=shutil.ignore_patterns(".venv", ".git"))
    (source / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    (source / "notebooks/.ipynb_checkpoints/draft.ipynb").write_text("{}")
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        wheel.extractall(tmp_path / "installed")
    notebooks = [name for name in names if name.endswith(".ipynb")]
    assert notebooks == [f"betalib/notebooks/{lesson.name}" for lesson in lessons()]
    assert any(name.endswith("jupyter_server_config.d/betalib.json") for name in names)
    assert not any("homework" in name for name in names)
    ask = [
        sys.executable,
        "-c",
        "import betalib.course as m; print(m.lessons()[0])",
    ]
    found = subprocess.check_output(ask, cwd=tmp_path / "installed", text=True)
    assert found.startswith(str(tmp_path / "installed/betalib/notebooks"))


def test_the_server_does_not_load_the_mathematics():
    ask = "import sys, betalib.server; print(*{'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", ask], text=True).strip() == ""
