"""Makes the manual's pictures by driving JupyterLab: `uv run python -m docs.screenshots [SCENE ...]`.

A scene is a function marked `@scene`. It gets a browser on an empty work folder, sets the stage, and is then
photographed as `docs/images/NAME.png`.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.driver import Lab, Server, chromium
from workbench import Campaign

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
    lab.choose("Open", "Sample: twenty-against-twenty")
    for _ in range(6):
        lab.press("Next turn")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)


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
    lab.choose("Open", "Sample: game-4-star")
    for _ in range(4):
        lab.press("Done")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)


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
            SCENES[name](lab)
            lab.screenshot(IMAGES / f"{name}.png")
            lab.close()
            print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
