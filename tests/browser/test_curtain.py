"""What the page is sent and what it paints, frame by frame, as the screen changes hands."""

from itertools import groupby

from playwright.sync_api import expect

from tests.ui.pages.pond import at_war, pond
from workbench import Campaign

DUEL = """
game = "II"
planets = []
ships = [{ side = "Phrog", type = "Shark", at = [5, 5] }, { side = "Tode", type = "Czar", at = [5, 9] }]
"""
FILM = """() => {
    window.film = []
    const shoot = () => {
        const panel = [...document.querySelectorAll(".sc-panel")].find((one) => one.offsetWidth)
        const boxes = [...(panel?.querySelectorAll("input") ?? [])].map((box) => box.value)
        const drawn = [...Bokeh.index.all_views()]
            .filter((view) => view.frame && view.el.offsetWidth)
            .flatMap((view) => view.model.document?.get_model_by_name("counters")?.get("name") ?? [])
        film.push([panel?.textContent, ...boxes, ...drawn].join(" "))
        requestAnimationFrame(shoot)
    }
    shoot()
}"""


def scenes(lab):
    """The frames since the last call, as what each showed, without repeats or the empty ones between."""
    frames = lab.page.evaluate("film.splice(0)")
    marks = ("Shark", "Czar", "Lift the curtain")
    shown = [" and ".join(mark for mark in marks if mark in frame) for frame in frames]
    return [scene for scene, _ in groupby(filter(None, shown))]


def listen(lab):
    received = []
    lab.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda data: received.append(str(data)))
    )
    return received


def double_click(lab, label):
    lab.button(label).dblclick()
    lab.settle()


def test_14_nothing_of_the_next_player_is_sent_or_painted_until_he_lifts_the_curtain(lab):
    (lab.folder / "battles").mkdir()
    (lab.folder / "battles" / "duel.toml").write_text(DUEL, encoding="utf-8")
    received = listen(lab)
    lab.open("games.ipynb")
    lab.choose("Players", "Two people")
    lab.press("Lift the curtain")
    lab.press("To the desk")
    lab.press("Files…")
    lab.choose("Open", "duel.toml")
    lab.page.evaluate(FILM)
    double_click(lab, "Lift the curtain")
    lab.choose("Ship", "#1 (Shark)")
    lab.panel.get_by_label("Plot", exact=True).fill("plot N99")
    lab.press("Done")
    expect(lab.message).to_contain_text("rule 9.2")
    lab.panel.get_by_label("Plot", exact=True).fill("plot none; guns 3")
    assert scenes(lab) == ["Lift the curtain", "Shark"]

    received.clear()
    double_click(lab, "Done")
    assert scenes(lab) == ["Shark", "Lift the curtain"]
    assert received and "Czar" not in "".join(received)

    received.clear()
    lab.press("Lift the curtain")
    expect(lab.panel).to_contain_text("Turn 1: Tode, plot")
    assert "Czar" in str(lab.data("counters", "board"))
    assert scenes(lab) == ["Lift the curtain", "Czar"]
    assert "Shark" not in "".join(received)
    lab.reload()
    expect(lab.panel).to_contain_text("Hand the screen to Tode")
    assert not lab.errors


def test_9_7_a_campaign_battle_is_fought_face_to_face_from_the_run(lab):
    campaign = pond(lab.folder)
    at_war(campaign)
    lab.open("home.ipynb")
    lab.follow("Week")
    lab.press("Run the mailing")
    lab.panel.get_by_label("Stop at each battle").uncheck()
    double_click(lab, "Face to face")
    lab.page.go_back()
    lab.page.wait_for_url("**/week.ipynb")
    expect(lab.panel.locator("nav a")).to_have_text(["Week"])
    lab.page.evaluate(FILM)
    lab.press("Lift the curtain")
    lab.choose("Ship", "#1 (Shark)")
    lab.type("Plot", "plot none; guns 2")
    assert lab.fits_the_screen()
    while "the referee, and look away" not in lab.panel.inner_text():
        lab.press("Lift the curtain" if lab.button("Lift the curtain").count() else "Done")
    assert set(scenes(lab)) == {"Lift the curtain", "Shark", "Czar"}
    lab.press("Lift the curtain")
    expect(lab.message).to_contain_text("entered as your ruling")
    events = Campaign.open(campaign.folder).rows("events", side="Phrog", week=2)
    assert any("#1 (Shark) splits its factor into 2 guns" in event["text"] for event in events)
    assert not lab.errors
