"""The workbench installed as a stranger would install it, far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
UV = shutil.which("uv") or os.environ.get("UV")
BIN = "Scripts" if os.name == "nt" else "bin"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not UV or not shutil.which("git"), reason="installing needs uv and git on the PATH"),
]


def run(*command, **keys):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **keys)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(scratch):
    run(UV, "build", "--wheel", "--out-dir", scratch, ROOT)
    return next(scratch.glob("*.whl"))


def git_url(scratch):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def installed(request, tmp_path):
    """The command, in a new environment under a path with a space and an accent."""
    environment = tmp_path / "l'arbitre à moi" / "env"
    run(UV, "venv", "--python", sys.executable, environment, cwd=tmp_path)
    run(UV, "pip", "install", "--python", environment, request.param(tmp_path), cwd=tmp_path)
    yield environment / BIN / "workbench"
    shutil.rmtree(environment, ignore_errors=True)


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=120) as response:
        return response.read()


def test_demo_and_lab_work_from_a_clean_environment(installed, tmp_path):
    home = installed.parents[2]
    clean = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    run(installed, "demo", "démo 1", cwd=home, env={**clean, "LC_ALL": "C"})
    packet = max((home / "démo 1" / "outbox").iterdir()) / "Phrog"
    assert b"DejaVu" in (packet / "chart.pdf").read_bytes()
    run(installed, "new", "fresh", cwd=home, env=clean)
    run(installed, "mail", "fresh", cwd=home, env=clean)
    assert (home / "fresh" / "outbox" / "000" / "Tode" / "handbook.pdf").exists()

    command = [installed, "lab", "démo 1", "--no-browser", "--port", "0"]
    output = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "encoding": "utf-8",
        "errors": "replace",
    }
    with subprocess.Popen(command, cwd=home, env=clean, **output) as lab:
        try:
            found = (re.search(r"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)", line) for line in lab.stdout)
            address, token = next(filter(None, found)).groups()
            listing = json.loads(fetch(f"{address}/api/contents?token={token}"))
            page = fetch(f"{address}/lab?token={token}")
            with pytest.raises(urllib.error.HTTPError, match="403"):
                fetch(f"{address}/api/contents")
        finally:
            lab.terminate()
    assert {"home.ipynb", "week.ipynb", "battle.ipynb", "samples"} <= {
        item["name"] for item in listing["content"]
    }
    assert b"jupyter_bokeh" in page
