import json
import re
import shutil

import pytest

from workbench.files import shipped
from workbench.ui.framework.panel import Panel
from workbench.ui.lab import shipped_files
from workbench.ui.lab.server import strip_outputs
from workbench.ui.lab.shipped_files import FIRST_RELEASE, copy_shipped_files

NOTEBOOKS = sorted(shipped("notebooks").glob("*.ipynb"))
TOUR = shipped("notebooks") / "tour.ipynb"


def test_the_tour_imports_only_public_names_and_has_every_text_output_checked():
    cells = [c for c in json.loads(TOUR.read_text(encoding="utf-8"))["cells"] if c["cell_type"] == "code"]
    source = "\n".join("".join(cell["source"]) for cell in cells)
    assert re.findall(r"(?:from|import) (workbench\S*)", source) == ["workbench"]
    unchecked = [cell for cell in cells if cell["metadata"]["tags"] != ["nbval-check-output"]]
    assert {"".join(cell["source"]) for cell in unchecked} == {"pond.chart()", "fight"}


@pytest.mark.parametrize("path", [path for path in NOTEBOOKS if path != TOUR], ids=lambda path: path.stem)
def test_a_shipped_notebook_holds_no_outputs_or_widget_state(path):
    notebook = json.loads(path.read_text(encoding="utf-8"))
    assert "widgets" not in notebook["metadata"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook["cells"])


def test_saving_strips_outputs_and_widget_state_and_keeps_the_code():
    cell = {
        "cell_type": "code",
        "source": "chart",
        "outputs": [{"text": "Tode at 9,9"}],
        "execution_count": 3,
    }
    model = {"type": "notebook", "content": {"cells": [cell], "metadata": {"widgets": {"Tode": [9, 9]}}}}
    strip_outputs(model, path="galaxy.ipynb")
    assert model["content"] == {
        "cells": [{"cell_type": "code", "source": "chart", "outputs": [], "execution_count": None}],
        "metadata": {},
    }


def save(path, *sources):
    """As Jupyter saves: with other metadata and spacing than ours."""
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    path.write_text(json.dumps({"cells": cells, "metadata": {"version": "3.11.7"}}), encoding="utf-8")


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_a_notebook_of_the_first_release_still_runs(folder, monkeypatch, name):
    monkeypatch.chdir(folder.path)
    imports, _, last_line = FIRST_RELEASE[name].splitlines()
    names = {}
    exec(imports, names)
    panel = eval(last_line, names)
    assert isinstance(panel, Panel) and f"{panel.name}.ipynb" == name


def test_an_unedited_notebook_is_refreshed_and_an_edited_one_is_left_alone(folder):
    (folder.private / "copied.json").unlink()
    save(folder.path / "week.ipynb", FIRST_RELEASE["week.ipynb"], "")
    save(folder.path / "mail.ipynb", FIRST_RELEASE["mail.ipynb"], "print('mine')")
    (folder.path / "galaxy.ipynb").write_bytes(b"mine \xff")
    (folder.path / "planets.ipynb").unlink()
    his = {name: (folder.path / name).read_bytes() for name in ("mail.ipynb", "galaxy.ipynb")}
    copy_shipped_files(folder)
    for path in NOTEBOOKS:
        assert (folder.path / path.name).read_bytes() == his.get(path.name, path.read_bytes())


@pytest.mark.slow
def test_a_later_release_refreshes_what_this_one_copied(folder, tmp_path, monkeypatch):
    for name in ("notebooks", "campaigns"):
        shutil.copytree(shipped(name), tmp_path / "later" / name)
    for name in ("week.ipynb", "mail.ipynb"):
        save(tmp_path / "later" / "notebooks" / name, "newer")
    save(folder.path / "mail.ipynb", "mine")
    monkeypatch.setattr(shipped_files, "shipped", lambda name: tmp_path / "later" / name)
    copy_shipped_files(folder)
    assert b"newer" in (folder.path / "week.ipynb").read_bytes()
    assert b"mine" in (folder.path / "mail.ipynb").read_bytes()
