import json

from playwright.sync_api import expect

from workbench import Campaign
from workbench.campaign.file.read import read_galaxy

POND = """
name = "Pond"
stars = [
    { name = "Phrog", at = [20, 20] },
    { name = "Tode", at = [150, 200] },
    { name = "Rana", at = [60, 60] },
    { at = [100, 150] },
]
"""


def pond(lab):
    source = lab.folder / "pond.toml"
    source.write_text(POND, encoding="utf-8")
    return Campaign.new(lab.folder / "pond", source=source)


def stars_drawn(lab):
    stars = lab.data("stars")
    return set(zip(stars["x"], stars["y"], strict=True))


def test_a_galaxy_is_edited_across_a_reload_and_a_restart_then_saved_and_exported(lab):
    campaign = pond(lab)
    lab.open("galaxy.ipynb")
    lab.press("Move")
    lab.drag((60, 60), (70, 80))
    lab.reload()
    assert stars_drawn(lab) == {(20, 20), (150, 200), (70, 80), (100, 150)}

    lab.drag((100, 150), (110, 120))
    lab.drag((20, 20), (70, 80))
    expect(lab.message).to_contain_text("already holds Rana")
    lab.press("Paint")
    lab.choose("Zone", "Asteroids")
    lab.choose("Brush", "1")
    lab.drag((30, 100), (39, 100))
    lab.restart_kernel()
    assert stars_drawn(lab) == {(20, 20), (150, 200), (70, 80), (110, 120)}

    lab.press("Save")
    expect(lab.message).to_contain_text("Saved to Pond")
    lab.press("Export")
    with lab.page.expect_download() as download:
        lab.message.get_by_role("link").click()

    saved = Campaign.open(campaign.folder).galaxy
    assert set(saved.numbers) == {(20, 20), (150, 200), (70, 80), (110, 120)}
    assert {zone.squares for zone in saved.zones} == {
        tuple((x, 100) for x in range(30, 40)),
        tuple((x, 121) for x in range(132, 142)),
    }
    exported = read_galaxy(download.value.path().read_text(encoding="utf-8"), "export")
    assert (exported.stars, set(exported.zones)) == (saved.stars, set(saved.zones))


def test_the_mouse_alone_makes_a_campaign_and_deals_a_star_its_planets(lab):
    lab.open("galaxy.ipynb")
    lab.press("Generate")
    expect(lab.panel).to_contain_text("Checklist: 17 of 17 met")
    assert len(stars_drawn(lab)) == 444
    assert lab.fits_the_screen()
    lab.press("Phrog")
    assert "Tode" not in str(lab.data("stars")) + str(lab.data("yard names"))
    lab.type("Name of a new campaign", "Green Pond")
    expect(lab.message).to_contain_text("Saved to Green Pond")

    lab.follow("Planets")
    campaign = Campaign.open(lab.folder / "green-pond")
    x, y = next(star.at for star in campaign.galaxy.stars if star.name == "Rana")
    lab.choose("Star", f"Rana at ({x},{y})")
    for card in ("2", "K", "5", "10", "3"):
        lab.press(card)
    for planet in ((40, 54), (50, 40)):
        lab.click_at(*planet)
        expect(lab.message).to_contain_text(f"at ({planet[0]},{planet[1]}) holds the value")
    assert lab.fits_the_screen()
    lab.press("Keep for good")
    lab.press("Keep it")

    system = Campaign.open(campaign.folder).galaxy.star_at((x, y)).system
    assert (system.planets, system.value, system.by_hand) == (((40, 54), (50, 40)), (50, 40), True)


def test_a_bad_import_is_refused_in_the_panel_and_a_saved_notebook_holds_no_secret(lab):
    pond(lab)
    bad = lab.folder / "bad.toml"
    bad.write_text(POND.replace("[60, 60]", "[600, 60]"), encoding="utf-8")
    lab.open("galaxy.ipynb")
    lab.upload("Import", bad)
    expect(lab.message).to_contain_text("bad.toml")
    assert (60, 60) in stars_drawn(lab)

    lab.page.evaluate("jupyterapp.shell.currentWidget.model.setMetadata('widgets', {secret: 'Tode'})")
    lab.page.evaluate("jupyterapp.shell.currentWidget.model.setMetadata('saved', true)")
    lab.command("docmanager:save")
    text = (lab.folder / "galaxy.ipynb").read_text(encoding="utf-8")
    assert json.loads(text)["metadata"]["saved"]
    assert [cell["outputs"] for cell in json.loads(text)["cells"]] == [[]]
    assert "Tode" not in text
