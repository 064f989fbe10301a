"""Double clicks, slow drags, a second tab, Back, Enter, reloads and a large monitor, at a person's speed."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Lab, Server, middle
from tests.ui.pages.pond import close_mailing, filed, pond
from workbench import Campaign

TRIAL = """
import time
import ipywidgets
from bokeh.plotting import figure
from workbench.errors import Illegal
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls
from workbench.ui.framework.panel import Panel

panel, done = Panel("trial", "Trial"), []
log = ipywidgets.HTML(layout={"height": "30px"}).add_class("log")
controls = Controls(panel, lambda: setattr(log, "value", " ".join(done)))

def plot(text):
    if text == "illegal":
        raise Illegal("Not that.")
    done.append(text)

def slowly(text):
    time.sleep(0.3)

note = panel.watch(ipywidgets.Text(description="Note"), slowly)
find = ipywidgets.Text(description="Find")
controls.on_enter(find, lambda: done.append(find.value))
live = panel.plot(figure(x_range=(0, 170), y_range=(0, 170), tools="pan"), fills=True)
live.pans = False
live.on_tap(controls.act(lambda x, y: done.append("tap")))
live.on_drag(controls.act(lambda points: done.append(f"drag:{round(points[0][0])}-{round(points[-1][0])}")))
buttons = [
    controls.button("Quick", lambda: done.append("quick")),
    controls.button("Slow", lambda: (time.sleep(0.8), done.append("slow"))),
    controls.button("Step", lambda: done.append("step"), repeats=True),
    controls.button("Read", lambda: done.append(note.value)),
    controls.button("Done", lambda: done.append("done"), primary=True),
    controls.button("Ask", lambda: panel.confirm("Sure?", controls.act(lambda: done.append("agreed")))),
    controls.button("Forget", done.clear),
]
panel.show(look.row(*buttons), look.row(controls.entry("Plot", plot), note, find), log, look.fill(live))
panel
"""


def test_a_press_acts_on_what_was_on_the_screen_or_not_at_all(lab):
    lab.run(TRIAL)
    mouse, keys, box = lab.page.mouse, lab.page.keyboard, lab.panel.get_by_label

    def done():
        lab.settle()
        words = lab.panel.locator(".log").inner_text().split()
        lab.press("Forget")
        return words

    lab.press("Forget")
    lab.button("Quick").dblclick(delay=60)
    assert done() == ["quick"]
    lab.button("Step").dblclick()
    assert done() == ["step", "step"]

    for spot in [middle(lab.button(label)) for label in ("Slow", "Slow", "Quick")]:
        mouse.click(*spot)
    assert done() == ["slow"], "presses made while it was at work"

    box("Note").press_sequentially("abcdef")
    lab.button("Read").click()
    assert done() == ["abcdef"], "the last keys were still on their way"

    box("Plot").fill("close")
    lab.button("Done").click()
    assert done() == ["close", "done"]
    box("Plot").fill("illegal")
    for label in ("Quick", "Done"):
        lab.press(label)
        expect(lab.message).to_contain_text("Not that. Mend or empty that box")
    box("Plot").fill("")
    lab.press("Done")
    assert done() == ["done"]

    lab.press("Ask")
    box("Plot").fill("later")
    lab.press("Yes")
    assert done() == ["later"], "the question was about what he had before he typed"

    for _ in range(2):
        lab.type("Find", "Rana")
    lab.button("Ask").focus()
    keys.press("Enter")
    expect(lab.button("Yes")).to_be_focused()
    keys.press("Enter")
    assert done() == ["Rana", "Rana", "agreed"]
    lab.button("Quick").press("Space")
    assert done() == ["quick"]

    mouse.dblclick(*lab.pixel(50, 50))
    for start, end, pause in ((20, 60, 450), (100, 101, 0)):
        mouse.move(*lab.pixel(start, 80))
        mouse.down()
        lab.page.wait_for_timeout(pause)
        mouse.move(*lab.pixel(end, 80), steps=3)
        mouse.up()
    assert done() == ["tap", "drag:20-60", "drag:100-101"]

    # A slow double click, with times that a busy machine cannot stretch.
    session, (x, y) = lab.context.new_cdp_session(lab.page), lab.pixel(50, 50)
    now = lab.page.evaluate("Date.now() / 1000")
    for shift, ago in ((0, 0.6), (0, 0.2), (40, 0.1)):
        for kind, held in (("mousePressed", 1), ("mouseReleased", 0)):
            click = {"type": kind, "x": x + shift, "y": y, "button": "left", "buttons": held}
            session.send("Input.dispatchMouseEvent", click | {"timestamp": now - ago})
    assert done() == ["tap", "tap"]
    assert not lab.errors


def test_two_tabs_back_a_reload_and_a_large_monitor(lab, browser):
    campaign = pond(lab.folder)
    campaign.run(missing_ok=True)
    close_mailing(campaign)
    lab.open("home.ipynb")
    lab.follow("Week")
    other = Lab(browser, lab.server)
    other.open("week.ipynb")
    other.panel.locator(".sc-editor textarea").fill("Hunter: go home")
    expect(lab.panel.locator(".sc-editor textarea")).to_have_value("Hunter: go home")
    other.follow("Home")
    lab.press("File")
    assert list(filed(campaign)) == ["Phrog"]
    other.close()

    box = lab.panel.locator(".sc-editor textarea")
    box.fill("Hunter: go home\nfrobnicate the wibble 3")
    lab.panel.locator(".sc-problem").first.dblclick()
    lab.page.keyboard.type("// ")
    expect(box).to_have_value("Hunter: go home\n// frobnicate the wibble 3")

    lab.button("Run one week").dblclick()
    lab.button("Run").dblclick()
    lab.settle()
    assert Campaign.open(campaign.folder).week == 4

    for go, title in ((lab.page.go_back, "Space Centurions"), (lab.page.go_forward, "The week")):
        go()
        expect(lab.panel.locator("h2")).to_have_text(title)
        lab.wait_for_panel()

    come_to_the_front = "document.dispatchEvent(new Event('visibilitychange'))"
    Campaign.open(campaign.folder).run(1)
    lab.page.evaluate(come_to_the_front)
    expect(lab.panel.locator(".sc-title")).to_contain_text("before week 5")
    lab.wait_for_panel()

    lab.press("Corrections")
    lab.panel.get_by_label("Set a stock").check()
    lab.panel.get_by_label("MT", exact=True).fill("12.5")
    lab.reload()
    expect(lab.panel.get_by_label("MT", exact=True)).to_have_value("12.5")
    lab.type("Reason", "Misread")
    expect(lab.message).to_contain_text("is set to 12½ MT")

    def square():
        (left, bottom), (right, top) = lab.pixel(10, 10, "chart"), lab.pixel(110, 110, "chart")
        return (right - left) / 100, (bottom - top) / 100

    before = square()
    lab.page.set_viewport_size({"width": 2560, "height": 1300})
    lab.page.wait_for_function("document.querySelector('.sc-plot').offsetHeight > 1000")
    lab.settle()
    across, up = square()
    assert across > 1.7 * before[0] and abs(across - up) < 0.03
    assert len({session["kernel"]["id"] for session in lab.server.api("sessions")}) == 1
    assert not lab.errors


@pytest.fixture
def lab_alone(browser, tmp_path):
    """On a server of its own, whose kernel holds no panel that another test left showing."""
    with Server(tmp_path / "work", "--no-sample") as server:
        lab = Lab(browser, server)
        yield lab
        lab.close()


def test_a_link_brings_the_next_page_in_one_message_and_a_second_tab_can_still_share_it(lab_alone, browser):
    lab = lab_alone
    opened = []

    def count(frame):
        opened.extend([frame] * ("comm_open" in str(frame)))

    lab.page.on("websocket", lambda socket: socket.on("framereceived", count))
    pond(lab.folder)
    lab.open("home.ipynb")
    opened.clear()
    lab.follow("Week")
    assert len(opened) < 10
    lab.button("Run the mailing").click()
    expect(lab.panel.get_by_label("Stop at each battle")).to_be_visible()
    other = Lab(browser, lab.server)
    other.open("home.ipynb")
    other.follow("Week")
    other.panel.get_by_label("Stop at each battle").uncheck()
    expect(lab.panel.get_by_label("Stop at each battle")).not_to_be_checked()
    other.close()
    assert not (lab.errors or other.errors)


def test_back_while_a_reloaded_page_is_still_loading_leaves_a_page_that_works(lab):
    lab.open("practice.ipynb")
    lab.follow("Odds")
    lab.page.reload()
    lab.page.wait_for_selector("html[data-workbench=open]", state="attached")
    lab.page.evaluate("history.back()")
    lab.wait_for_panel()
    expect(lab.panel.locator(".sc-body button").first).to_be_visible()
    assert not lab.errors
