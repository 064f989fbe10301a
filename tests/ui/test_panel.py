import signal
from functools import partial

import ipywidgets
import pytest
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

from workbench.errors import Illegal, Stale
from workbench.ui.framework import look
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel


@pytest.fixture
def panel(folder):
    return Panel("trial", "Trial", folder)


def raising(error):
    def action(*_):
        raise error

    return action


def html_of(widget):
    own = widget.value if isinstance(widget, ipywidgets.HTML) else ""
    return own + "".join(map(html_of, getattr(widget, "children", ())))


def test_a_refusal_shows_as_text_until_the_next_action(panel):
    panel.button("Go", raising(Illegal("No <b>way</b>."))).click()
    assert panel.message == "No <b>way</b>."
    assert "No &lt;b&gt;way" in html_of(panel.widget)
    panel.button("Other", lambda: None).click()
    assert panel.message == ""


def test_a_fault_in_a_callback_shows_in_the_panel_and_tests_raise_it_again(panel):
    with pytest.raises(KeyError):
        panel.guard(raising(KeyError("lost")))()
    assert panel.message == "The workbench has a fault: KeyError('lost')"


def test_a_refusal_in_an_inner_callback_stops_the_outer_one(panel):
    box = panel.watch(ipywidgets.Text(), raising(Illegal("Not that.")))
    panel.button("Go", lambda: (setattr(box, "value", "x"), panel.say("Done."))).click()
    assert panel.message == "Not that."


def test_a_question_waits_for_its_answer(panel):
    done = []
    for agreed in (False, True):
        panel.confirm("Sure?", lambda: done.append("it"))
        assert done == []
        panel.answer(agreed)
    assert done == ["it"]


def test_a_stale_campaign_comes_with_an_offer_to_reload(panel):
    panel.reload = lambda: panel.say("Reloaded.")
    panel.button("Save", raising(Stale("Changed elsewhere."))).click()
    assert panel.message == "Changed elsewhere."
    panel.answer(True)
    assert panel.message == "Reloaded."


def test_a_panel_finds_its_place_again_and_shrugs_off_a_damaged_one(panel, folder):
    panel.remember(tab=2)
    panel.remember(week=7)
    assert Panel("trial", "Trial", WorkFolder(folder.path)).place == {"tab": 2, "week": 7}
    (folder.private / "trial.json").write_bytes(b"\xff{")
    assert panel.place == {}


def test_outside_a_work_folder_nothing_is_written(tmp_path):
    panel = Panel("trial", "Trial", WorkFolder(tmp_path))
    panel.remember(tab=2)
    assert (panel.place, list(tmp_path.iterdir())) == ({"tab": 2}, [])


def test_the_chosen_campaign_is_current_for_as_long_as_it_is_there(folder):
    for name in ("a", "b"):
        (folder.path / name).mkdir()
        (folder.path / name / "campaign.sqlite").touch()
    folder.choose(folder.path / "b")
    assert WorkFolder(folder.path).current == folder.path / "b"
    (folder.path / "b" / "campaign.sqlite").unlink()
    assert folder.current == folder.path / "a"


def test_a_table_keeps_text_as_text():
    assert "<td>&lt;script&gt;</td>" in look.table(["Name"], [["<script>"]])


def test_the_browser_cannot_write_over_a_plots_data(panel):
    plot, source = figure(), ColumnDataSource({"x": [1], "y": [2]})
    plot.scatter(source=source)
    live = panel.plot(plot)
    emptied = {"type": "map", "entries": [["x", []], ["y", []]]}
    for change in (
        {"kind": "ModelChanged", "attr": "data", "new": emptied},
        {"kind": "ColumnsStreamed", "data": emptied, "rollover": None},
    ):
        live._handle_custom_msg({"event": "jsevent", "model": {"id": source.id}, **change}, [])
    assert source.data == {"x": [1], "y": [2]}
    assert repr(live) == "LivePlot()"


def test_a_new_view_of_a_plot_starts_from_its_present_data(panel):
    plot, source = figure(), ColumnDataSource({"x": [1], "y": [2]})
    plot.scatter(source=source)
    live = panel.plot(plot)
    source.data = {"x": [31337], "y": [2]}
    live.refresh()
    assert "31337" in live.get_state()["render_bundle"]


def test_an_interrupt_stops_long_work_only_between_its_steps(panel):
    done, handler = [], signal.getsignal(signal.SIGINT)

    def work():
        with panel.stoppable("Working…") as progress:
            for step in range(5):
                if step == 2:
                    signal.raise_signal(signal.SIGINT)
                done.append(step)
                progress(step, 5)

    panel.guard(work)()
    assert (done, panel.message, signal.getsignal(signal.SIGINT)) == ([0, 1, 2], "Stopped.", handler)


def test_any_other_action_withdraws_a_question_but_looking_about_does_not(panel):
    done, box = [], panel.watch(ipywidgets.Textarea(), lambda text: None)
    panel.confirm("File no orders?", lambda: done.append("filed"))
    panel.guard(lambda: None, "looking")()
    assert panel.message == "File no orders?"
    box.value = "Hunter: go home"
    panel.answer(True)
    assert (done, panel.message) == ([], "")


def test_a_refused_box_stops_a_primary_button_while_it_is_on_the_screen(panel):
    done, box = [], panel.watch(ipywidgets.Text(), raising(Illegal("Not that.")))
    go, other = (
        panel.button(name, partial(done.append, name), primary=name == "Go") for name in ("Go", "Other")
    )
    panel.show(go, other, box)
    box.value = "nonsense"
    go.click()
    assert panel.message.startswith("Not that. Mend")
    other.click()
    box.layout.display = "none"
    go.click()
    assert done == ["Other", "Go"]


def test_two_tabs_show_one_panel_which_is_freed_when_both_have_left(folder, monkeypatch):
    shown = []
    monkeypatch.setattr(look, "display_unsaved", lambda widget, title: shown.append(widget))
    panels, unseen = [], []
    for _ in range(2):
        panels.append(Panel("tabs", "Tabs", folder))
        unseen.append(ipywidgets.Text())
        panels[-1]._ipython_display_()
    assert shown[0] is shown[1] and shown[0].children == (panels[1].widget,)
    assert [bool(box.comm) for box in unseen] == [False, True]
    for change in (1, 1, -1, -1):
        assert unseen[1].comm
        panels[1]._gate._handle_custom_msg({"tabs": change}, [])
    assert not (unseen[1].comm or shown[0].comm)
