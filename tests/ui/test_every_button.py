"""No button of any page, on show or hidden, can pass by the gate. tests/browser has the mouse's side."""

import ipywidgets
import pytest

from tests.ui.pages.pond import at_war, pond
from workbench import notebooks
from workbench.ui.framework.panel import Panel


def state(panel):
    files = {path: path.stat().st_mtime_ns for path in panel.folder.path.rglob("*")}
    return files, panel.message, panel._gate.actions


@pytest.mark.slow
@pytest.mark.parametrize("page", notebooks.__all__)
def test_a_press_made_on_an_earlier_screen_does_nothing(folder, page):
    at_war(pond(folder.path))
    panel = getattr(notebooks, page)(folder)

    def made(kind):
        return [
            widget for widget in list(panel._widgets._members) if isinstance(widget, kind) and widget.comm
        ]

    if page == "WeekPanel":
        panel.mailing.click()
    for switch in made(ipywidgets.ToggleButtons):
        for index in range(len(switch.options)):
            switch.index = index
    buttons = [button for button in made(ipywidgets.Button) if "sc-repeats" not in button._dom_classes]
    assert len(buttons) > 2
    before = state(panel)
    for button in buttons:
        panel._gate._handle_custom_msg({"seen": panel._gate.actions - 1, "unentered": False}, [])
        button.click()
        assert panel._gate._stamp is None, f"{button.description} did not ask the gate"
    assert state(panel) == before


@pytest.mark.slow
@pytest.mark.parametrize("page", notebooks.__all__)
def test_no_page_takes_a_name_that_the_framework_uses_for_a_widget(folder, page):
    pond(folder.path)
    bare, panel = vars(Panel("bare", "Bare", folder)), vars(getattr(notebooks, page)(folder))
    widgets = [name for name in bare if isinstance(bare[name], ipywidgets.Widget)]
    assert [name for name in widgets if panel[name]._view_name != bare[name]._view_name] == []
