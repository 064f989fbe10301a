"""A page that was built before its cell ran is used only if the browser has it, and it is still current."""

import ipywidgets
import pytest

from workbench.ui.framework import PAGES, built_early
from workbench.ui.framework.built_early import BuiltEarly
from workbench.ui.framework.lifetime import WidgetSet
from workbench.ui.framework.panel import Panel
from workbench.ui.lab.preloading import PANELS


@pytest.fixture
def built():
    return []


@pytest.fixture
def page(folder, built, monkeypatch):
    class Trial(Panel):
        def __init__(self, folder=folder):
            super().__init__("trial", "Trial", folder)
            built.append(self)

    monkeypatch.setattr(WidgetSet, "_shown", {})
    monkeypatch.setattr(BuiltEarly, "_waiting", None)
    monkeypatch.setattr(ipywidgets.Widget, "_control_comm", None)
    return Trial


def notebook_joins():
    ipywidgets.Widget._control_comm = object()


def test_the_cell_gets_the_early_page_once(page, built):
    page.build_early()
    notebook_joins()
    assert page() is built[0] and built[0].widget.comm
    assert page() is built[1]


@pytest.mark.parametrize("flaw", ["never fetched", "old", "of another folder"])
def test_an_early_page_that_may_be_wrong_is_freed_and_built_again(page, built, folder, monkeypatch, flaw):
    page.build_early()
    if flaw != "never fetched":
        notebook_joins()
    if flaw == "old":
        monkeypatch.setattr(built_early, "KEPT_FOR", 0)
    assert page(*[folder] * (flaw == "of another folder")) is built[1]
    assert not built[0].widget.comm


def test_nothing_is_built_early_while_another_tab_shows_a_page(page, built):
    page()._ipython_display_()
    page.build_early()
    assert len(built) == 1


def test_a_fault_in_building_early_is_left_for_the_cell_to_show(page):
    class Faulty(page):
        def __init__(self):
            super().__init__()
            raise KeyError("lost")

    Faulty.build_early()
    notebook_joins()
    with pytest.raises(KeyError, match="lost"):
        Faulty()


def test_every_page_can_be_built_early(folder):
    assert [panel(folder).name for panel in PANELS.values()] == list(PANELS) == list(PAGES)
