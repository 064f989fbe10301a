import json

import pytest

from workbench.files import shipped
from workbench.ui.lab.server import strip_outputs

NOTEBOOKS = sorted(shipped("notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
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
