import pytest

from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel


@pytest.fixture(autouse=True)
def faults_are_raised(monkeypatch):
    monkeypatch.setattr(Panel, "strict", True)


@pytest.fixture
def folder(tmp_path):
    """A work folder with no campaign."""
    folder = WorkFolder(tmp_path / "work")
    folder.prepare()
    return folder
