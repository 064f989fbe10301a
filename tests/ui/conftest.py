import pytest

from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.lab.shipped_files import copy_shipped_files


@pytest.fixture(autouse=True)
def faults_are_raised(monkeypatch):
    monkeypatch.setattr(Panel, "strict", True)


@pytest.fixture
def folder(tmp_path):
    """A work folder with no campaign."""
    folder = WorkFolder(tmp_path / "work")
    copy_shipped_files(folder)
    return folder
