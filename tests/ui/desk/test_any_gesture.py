"""Whatever is pressed, chosen or clicked, in whatever order, is done or refused: it never ends in a fault."""

import random

import ipywidgets
import pytest

from workbench.ui.desk.model.saving import desk_bytes, read_desk
from workbench.ui.desk.panel import BattlePanel, GamesPanel

SLOW = {"PDF", "HTML", "Print", "Play on", "New battle", "New game", "Open"}


def within_reach(widget):
    if widget.layout.display == "none" or widget.layout.visibility == "hidden":
        return
    if isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from within_reach(child)
    elif not getattr(widget, "disabled", True) and widget.description not in SLOW:
        yield widget


def click_near_a_ship(panel, chance):
    if panel.curtain.screen:
        state, act = panel.session.state, panel.controls.act
        spots = [counter.at for counter in state.view.counters] or [state.board.centre]
        (x, y), astray = state.board.point(chance.choice(spots)), chance.choice([0, 0, 3, 9])
        point = x + chance.uniform(-astray, astray), y + chance.uniform(-astray, astray)
        if chance.random() < 0.3:
            panel.guard(act(state.drag))(state.board.point(chance.choice(spots)), point)
        else:
            panel.guard(act(state.click))(point)


def fiddle(panel, chance, gestures):
    for _ in range(gestures):
        widget = chance.choice(list(within_reach(panel.widget)))
        if chance.random() < 0.25:
            click_near_a_ship(panel, chance)
        elif isinstance(widget, ipywidgets.Button):
            widget.click()
        elif isinstance(widget, ipywidgets.Checkbox):
            widget.value = not widget.value
        elif isinstance(widget, ipywidgets.IntSlider):
            widget.value = chance.randint(0, widget.max)
        elif getattr(widget, "options", None):
            widget.index = chance.randrange(len(widget.options))
        assert "has a fault" not in panel.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "sample"),
    [
        (BattlePanel, "wrestlers-ambush"),
        (BattlePanel, "offal-screen"),
        (GamesPanel, "game-2-merchants"),
        (GamesPanel, "game-4-star"),
    ],
)
def test_no_run_of_gestures_breaks_the_desk_or_its_file(folder, kind, sample):
    panel = kind(folder)
    panel.session.in_yard = False
    panel.controls.redraw()
    panel.desk.files.open.label = f"Sample: {sample}"
    fiddle(panel, random.Random(sample), 60)
    again = read_desk(desk_bytes(panel.session.state), "desk.json")
    assert (again.view, again.waiting) == (panel.session.state.view, panel.session.state.waiting)
