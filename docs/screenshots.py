"""Makes the manual's pictures by driving JupyterLab: `uv run python -m docs.screenshots [SCENE ...]`.

A scene is a function marked `@scene`. It gets a browser on an empty work folder, sets the stage, and is then
photographed as `docs/images/NAME.png`, unless it returns a picture of its own. PDFs are drawn by `pdftoppm`.
"""

import io
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.driver import SCREEN, Lab, Server, chromium
from workbench import Campaign
from workbench.referee.autoplay import play_on

IMAGES = Path(__file__).with_name("images")
SCENES = {}


def scene(stage):
    SCENES[stage.__name__.replace("_", "-")] = stage
    return stage


def green_pond(lab):
    return Campaign.new(lab.folder / "green-pond", seed=3, name="Green Pond")


@scene
def galaxy(lab):
    homes = [star.at for star in green_pond(lab).galaxy.stars if star.home_of]
    lab.open("galaxy.ipynb")
    lab.press("Route")
    for at in homes:
        lab.click_at(*at)


@scene
def planets(lab):
    rana = next(star for star in green_pond(lab).galaxy.stars if star.name == "Rana")
    lab.open("planets.ipynb")
    lab.choose("Star", f"Rana at ({rana.at[0]},{rana.at[1]})")
    lab.type("Cards", "7H KS 5D QC 9H Joker 7D 7S 4C JH 9S 2D 2C QD 6H 10C")


@scene
def desk(lab):
    lab.open("battle.ipynb")
    lab.press("Files…")
    lab.choose("Open", "Sample: twenty-against-twenty")
    for _ in range(6):
        lab.press("Next turn")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)


@scene
def duel(lab):
    lab.open("battle.ipynb")
    lab.press("Files…")
    lab.choose("Open", "Sample: shark-against-czar")
    lab.press("Play on")


@scene
def odds(lab):
    lab.open("odds.ipynb")
    lab.press("Best split")


@scene
def shipyard(lab):
    lab.open("games.ipynb")
    lab.choose("To win", "Phrog runs 3 of 5 merchants")
    lab.press("Computer buys")


@scene
def game_four(lab):
    lab.open("games.ipynb")
    lab.press("To the desk")
    lab.press("Files…")
    lab.choose("Open", "Sample: game-4-star")
    for _ in range(4):
        lab.press("Done")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)


def mid_game(lab, weeks=32):
    campaign = green_pond(lab)
    campaign.set_player("Phrog", email="phrog@example.org")
    campaign.set_player("Tode", email="tode@example.org")
    play_on(campaign, weeks)
    return campaign


@scene
def home(lab):
    campaign = mid_game(lab)
    campaign.mail()
    campaign.file_orders("Referee: I am away in May.", "Tode")
    lab.open("home.ipynb")


@scene
def orders(lab):
    campaign = green_pond(lab)
    campaign.mail()
    lab.open("week.ipynb")
    header = f"Campaign: Green Pond\nSide: Phrog\nMailing: 1\nPassword: {campaign.password('Phrog')}"
    lines = [
        "build 4 Spy as Eyes",
        "each Eyes: explore nearest 4",
        "build 1 Super Cargo Ship, 2 Moa as Convoy",
        "Convoy: load 4 GU; colonise nearest 4; go home",
        "build 1 Shrak as Hunter",
        "build 6 Czar as Guard",
    ]
    lab.panel.locator(".sc-editor textarea").fill("\n".join([header, "", *lines]))
    lab.panel.locator(".sc-problem").first.wait_for()


@scene
def run_halted(lab):
    campaign = mid_game(lab)
    while not (campaign.weeks_left and any(s.battle.turn > 1 for s in campaign.preview_week().setups)):
        play_on(campaign, 1)
    lab.open("week.ipynb")
    lab.press("Run one week")
    for _ in range(2):
        lab.press("Next phase")


@scene
def replay(lab):
    mid_game(lab)
    lab.open("week.ipynb")
    lab.press("◀")


@scene
def corrections(lab):
    mid_game(lab, 8).correct("The order named the pool", tell=["Tode"]).set_stock("Tode", "pool", 12)
    lab.open("week.ipynb")
    lab.press("Corrections")
    lab.type("To", "Rana")
    lab.panel.get_by_label("Reason").fill("I misread the order")


@scene
def mail(lab):
    mid_game(lab).mail(due="15 March", note={"Phrog": "The next mailing will be a week late."})
    lab.open("mail.ipynb")
    lab.panel.frame_locator("iframe").get_by_role("heading", name="At a glance").wait_for()


@scene
def packets(lab):
    campaign = mid_game(lab)
    campaign.mail()
    width, height = SCREEN["width"], SCREEN["height"]
    table = Image.new("RGB", (width, height), "#e7ecf0")
    for place, side in enumerate(("Phrog", "Tode")):
        pdf = max(campaign.folder.glob(f"outbox/*/{side}/chart.pdf"))
        chart = Image.open(io.BytesIO(subprocess.check_output(["pdftoppm", "-scale-to", "2200", pdf])))
        chart.thumbnail((width // 2 - 24, height - 24), Image.Resampling.LANCZOS)
        table.paste(chart, (width // 4 + place * width // 2 - chart.width // 2, (height - chart.height) // 2))
    return table


def shrink(path):
    """With a palette, a picture takes about a third of the bytes."""
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(
            256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
        )
    small.save(path, optimize=True)


def main(names):
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as top,
        Server(Path(top, "work"), "--no-sample") as server,
        chromium() as browser,
    ):
        for name in names or SCENES:
            server.start_afresh()
            lab = Lab(browser, server)
            if picture := SCENES[name](lab):
                picture.save(IMAGES / f"{name}.png")
            else:
                lab.screenshot(IMAGES / f"{name}.png")
            shrink(IMAGES / f"{name}.png")
            lab.close()
            print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
