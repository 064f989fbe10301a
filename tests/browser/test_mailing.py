"""The referee's round in a real browser, with no code typed."""

import email
import email.policy
import math
import random
import shutil

from playwright.sync_api import expect

from tests.ui.pages.pond import ATTACK, ONE_BATTLE, at_war, filed, headed, mail, pond
from workbench import Campaign
from workbench.files import MEGABYTE
from workbench.post.report.file import read_report

SIDES = ("Phrog", "Tode")
WEEKS = 24


def box(lab):
    return lab.panel.locator(".sc-editor textarea")


def downloaded(lab, link):
    with lab.page.expect_download() as download:
        link.click()
    return download.value.path()


def orders_that_bring_a_battle(campaign, scratch):
    """The galaxy is new each time, so a meeting place is sought on a copy: a hazard may lie in the way."""
    homes = [star.at for star in campaign.galaxy.stars if star.home_of]
    for star in sorted(campaign.galaxy.stars, key=lambda star: max(math.dist(star.at, at) for at in homes)):
        orders = f"build 2 Shark as Hunter\n{ATTACK}Hunter: go to ({star.at[0]},{star.at[1]})"
        trial = Campaign.open(shutil.copytree(campaign.folder, scratch / f"trial-{star.at}"))
        for side in SIDES:
            trial.file_orders(orders, side)
        while trial.weeks_left:
            if trial.run_week().setups:
                return orders
    raise AssertionError("No star of this galaxy can be reached by both sides.")


def test_from_an_empty_folder_to_the_packets_of_a_mailing_with_a_battle_ruled_on_by_hand(lab, tmp_path):
    lab.open("home.ipynb")
    lab.type("Name of a new campaign", "Grüner Teich")
    expect(lab.message).to_contain_text("Grüner Teich begins")
    assert lab.fits_the_screen()

    lab.panel.get_by_text("Go to the mail").click()
    expect(lab.panel.locator("h2")).to_have_text("The mail")
    lab.wait_for_panel()
    lab.press("Settings")
    for side in SIDES:
        lab.type(f"{side}'s address", f"{side.lower()}@example.org")
    lab.press("Save the settings")
    lab.type("Next weeks", str(WEEKS))
    lab.press("Write the packets")
    expect(lab.message).to_contain_text("The packets of mailing 0 are written.")
    assert lab.fits_the_screen()

    campaign = Campaign.open(lab.folder / "grüner-teich")
    orders = orders_that_bring_a_battle(campaign, tmp_path)
    links = lab.panel.get_by_role("link", name="message.eml")
    expect(links).to_have_count(len(SIDES))
    for side, link in zip(SIDES, links.all(), strict=True):
        packet = email.message_from_bytes(downloaded(lab, link).read_bytes(), policy=email.policy.default)
        assert packet["To"] == f"{side.lower()}@example.org"
        form = next(part for part in packet.iter_attachments() if part.get_filename() == "orders.txt")
        (tmp_path / f"{side}.eml").write_bytes(
            mail(side, form.get_content().replace("\nend", f"{orders}\nend"))
        )

    lab.follow("Week")
    lab.upload("Upload mail", *(tmp_path / f"{side}.eml" for side in SIDES))
    expect(lab.message).to_contain_text("Tode's orders are filed.")
    lab.press("Run the mailing")
    expect(lab.message).to_contain_text("accept the turn")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)
    lab.type("Plot", "hold fire")
    assert lab.fits_the_screen()
    lab.panel.get_by_label("Stop at each battle").uncheck()
    lab.press("Accept turn")
    expect(lab.message).to_contain_text(f"Played weeks 1 to {WEEKS}.")

    lab.message.get_by_role("link").click()
    expect(lab.panel).to_contain_text(f"Mailing 1: weeks 1 to {WEEKS}")
    lab.wait_for_panel()
    lab.press("Write the packets")
    expect(lab.message).to_contain_text("The packets of mailing 1 are written.")
    reports = [read_report(campaign.folder / "outbox" / "001" / side / "report.json") for side in SIDES]
    assert any(turn.replotted for report in reports for week in report.weeks for turn in week.battles)
    lab.follow("Home")
    lab.press("Verify")
    expect(lab.message).to_contain_text(f"Weeks replayed and found the same: {WEEKS}.")
    assert not lab.errors


def test_orders_are_mended_on_their_lines_and_a_mailing_is_run_replayed_and_undone(lab):
    campaign = pond(lab.folder)
    (campaign.folder / "inbox" / "tode.eml").write_bytes(
        mail("Tode", headed(campaign, "Tode", "build 1 Moa"))
    )
    lab.open("week.ipynb")
    box(lab).fill("build 1 Spy as Eye\nHunter: go to Rama")
    expect(lab.panel.locator(".sc-lines .sc-error")).to_have_text(["Hunter: go to Rama"])
    mark, text = lab.panel.locator(".sc-lines").bounding_box(), box(lab).bounding_box()
    assert mark == text, "the marks must lie exactly under the text"
    box(lab).press("Backspace")
    box(lab).press("Backspace")
    box(lab).press_sequentially("na")
    expect(lab.panel.locator(".sc-lines .sc-error")).to_have_count(0)
    lab.press("File")
    assert b"Hunter: go to Rana" in downloaded(lab, lab.message.get_by_role("link")).read_bytes()
    assert [xs[-1] for xs in lab.data("routes", "chart")["xs"]] == [60]
    lab.press("Read the inbox (1)")
    assert list(filed(campaign)) == list(SIDES)

    lab.press("Run the mailing")
    expect(lab.message).to_contain_text("Played weeks 1 to 2.")
    assert len(lab.data("fleets", "chart")["x"]) == 6
    lab.press("Phrog")
    lab.panel.get_by_role("slider").press("Home")
    expect(lab.panel).to_contain_text("The opening")
    lab.settle()
    assert lab.data("fleets", "chart")["x"] == [50, 90]
    assert lab.fits_the_screen()
    lab.press("Undo to here")
    lab.press("Undo")
    expect(lab.message).to_contain_text("2 weeks taken back.")
    assert not lab.errors


def test_after_a_reload_and_a_kernel_restart_he_is_back_where_he_was(lab):
    campaign = pond(lab.folder, weeks=3)
    at_war(campaign, ONE_BATTLE)
    lab.open("week.ipynb")
    lab.press("Tode")
    box(lab).fill("Press: Łódź")
    lab.settle()
    for interruption in (lab.reload, lab.restart_kernel):
        interruption()
        expect(box(lab)).to_have_value("Press: Łódź")

    lab.press("Run the mailing")
    lab.press("Run")
    expect(lab.message).to_contain_text("Week 2: a battle at (54,50).")
    lab.panel.get_by_label("Ship", exact=True).select_option(index=1)
    lab.type("Plot", "hold fire")
    for interruption in (lab.reload, lab.restart_kernel):
        interruption()
        expect(lab.message).to_contain_text("Week 2: a battle at (54,50).")
    lab.press("Accept turn")
    expect(lab.message).to_contain_text("Week 3: a battle")
    campaign.reload()
    assert [turn.replotted for week in campaign.view().weeks for turn in week.battles] == [True]


def test_a_large_backup_is_restored_from_the_browser(lab, tmp_path):
    campaign = pond(tmp_path)
    (campaign.folder / "outbox" / "scan.pdf").write_bytes(random.Random(1).randbytes(12 * MEGABYTE))
    lab.open("home.ipynb")
    lab.upload("Restore from another file", campaign.backup(tmp_path / "pond.zip"))
    expect(lab.message).to_contain_text("Pond is restored")
    lab.press("Back up")
    assert (
        Campaign.restore(downloaded(lab, lab.message.get_by_role("link")), tmp_path / "again").name == "Pond"
    )
