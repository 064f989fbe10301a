"""Giving orders from report.html alone."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.order_page.page import PHONE, SAME_WORDS, opened, written
from tests.campaign.scenario import PHROG, TODE, fleet, ship, star, zone
from tests.post.views import midgame
from tests.referee.pond import found
from workbench.advice.check import check
from workbench.intel.view import Sighting
from workbench.orders.places import place_at
from workbench.orders.tasks import GoTo
from workbench.rules.ships import Size
from workbench.space.zones import Zone, ZoneKind

RANA, NEAR, FAR, FRONT = (24, 20), (20, 26), (27, 27), (14, 17)


def pond(folder):
    campaign = found(
        folder / "pond",
        *(star(RANA, "Rana"), star(NEAR), star(FAR), star(FRONT, owner=TODE, gu=1)),
        zone("nebula", (22, 18, 22, 22)),
        fleet(PHROG, "Hunter", "Shark", at=(14, 22)),
        fleet(PHROG, "Hold", ship("Super Cargo Ship", gu=2), at=(20, 20)),
        fleet(TODE, "Keep", "Czar", at=(14, 25)),
    )
    campaign.set_post(email="Referee <referee@example.org>")
    return campaign


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    return pond(tmp_path_factory.mktemp("pond")).preview_packet(PHROG)


@pytest.fixture(scope="module")
def report(view, tmp_path_factory):
    return written(view, tmp_path_factory.mktemp("packet") / "report.html")


def test_three_mailings_are_played_on_a_phone_with_no_typing(browser, tmp_path):
    campaign = pond(tmp_path)

    def next_report():
        return opened(browser, campaign.mail(next_weeks=3).folders[PHROG] / "report.html", PHONE, SAME_WORDS)

    def play(orders):
        (filing,) = campaign.file_orders(orders)
        assert (filing.checked.errors, filing.checked.warnings) == ((), ())
        assert len(filing.checked.sheet.header.dice.split()) == 5
        campaign.run(missing_ok=True)

    with next_report() as client:
        client.tab("Build")
        client.press("Add Spy", "Add Spy", "Build for 4 MT")
        client.page.get_by_label("Each ship by itself").tap()
        client.choose("How many stars", "1")
        client.press("Explore nearest", "Next with no tasks (2)")
        client.order(RANA, "Colonise")
        # Round the nebula it is 10 points, and a Super Cargo Ship has 6 a week.
        expect(client.page.locator("#arrivals")).to_have_text("Rana in week 2")
        client.press("Next with no tasks (1)")
        client.unfold("Options and guidelines")
        client.choose("On meeting", "attack and pursue")
        client.order((14, 25), "Go here")
        play(client.saved())
    assert {star.name for star in campaign.view(PHROG).stars if star.owner is PHROG} == {"Phrog", "Rana"}

    with next_report() as client:
        client.tab("Battle")

        client.hit(client.page.locator(".arrows button:enabled").first)
        factor = next(c.ship.factor for c in campaign.view(PHROG).contacts[0].board.counters if c.ship)
        client.choose("Guns", f"6, and {factor - 6} defence")
        client.choose("Fire at", "contact 1: Royalty")
        plot = client.draft.input_value()
        client.tab("Build")
        client.press("Add Fast Cargo Ship", re.compile("^Build for"))
        client.order(NEAR, "Load and colonise")
        client.press("Go home")
        play(client.copied())
    assert re.fullmatch(r"#1: plot [NESW]{1,2}1; guns 6; fire all at contact 1\n", plot)
    log = [entry for turn in campaign.view(PHROG).weeks[0].battles for entry in turn.log]
    assert any(f"6 guns and {factor - 6} defence" in entry.text for entry in log)
    assert campaign.view(PHROG).stars[campaign.galaxy.numbers[NEAR] - 1].owner is PHROG

    with next_report() as client:
        client.tab("All fleets")
        client.choose("Withdraw", "withdraw at 30%")
        client.tap(RANA)
        expect(client.choice).to_contain_text("Hold is here")
        client.order(FAR, "Colonise")
        address, subject, body = client.mailed()
        play(body)
    assert (address, subject) == ("referee@example.org", "Green Pond: Phrog's orders for mailing 3")
    assert campaign.view(PHROG).defaults.guidelines.withdraw_at == 30
    assert campaign.view(PHROG).stars[campaign.galaxy.numbers[FAR] - 1].owner is PHROG


def test_typing_is_completed_followed_kept_and_undone(browser, report):
    with opened(browser, report) as client:
        page, draft = client.page, client.draft
        draft.click()
        for typed in ("ho", ": colo", " ran"):
            page.keyboard.type(typed)
            page.keyboard.press("Tab")
        expect(draft).to_have_value("Hold: colonise Rana")
        page.keyboard.type("  // first\nHold: dance\nweek 5:\nbuild 1 Moa")
        expect(page.locator("#draft-notes")).to_contain_text("“Hold: dance”")
        typed = draft.input_value().replace("Hold: dance\n", "")
        draft.fill(typed)
        client.choose("Fleet", "Hold")
        client.tap(NEAR)
        client.choice.get_by_role("button", name="Colonise").dblclick()
        after = "Hold: colonise Rana, star 3 // first\nweek 5:\nbuild 1 Moa"
        expect(draft).to_have_value(after)

        other = page.context.new_page()
        other.goto(report.as_uri())
        expect(other.locator("#draft")).to_have_value(after)
        client.press("Undo")
        expect(other.locator("#draft")).to_have_value(typed)
        page.reload()
        expect(draft).to_have_value(typed)
        assert "lily" not in page.evaluate("JSON.stringify(localStorage)")


def test_orders_typed_in_other_forms_are_followed_or_named_and_a_click_adds_to_one_fleet_only(
    browser, view, report
):
    typed = "Hold, Hunter: go to Rana\nHold:\n  wait 1\n  go home\n1st week of Morda-Gorgon:\nbuild 1 Shark\n"
    with opened(browser, report) as client:
        client.draft.fill(typed)
        client.choose("Fleet", "Hold")
        # It is 10 points each way at 6 a week, and only a whole week counts as waiting.
        expect(client.page.locator("#arrivals li")).to_have_text(["Rana in week 2", "Phrog in week 5"])
        expect(client.page.locator("#draft-notes")).to_contain_text(re.compile("700 MT.*“build 1 Shark”"))
        client.choose("Fleet", "Hunter")
        client.order(FAR, "Patrol")
        client.order(NEAR, "Patrol")
        expect(client.draft).to_have_value(typed.replace("Rana\n", "Rana\nHunter: patrol star 2, star 3\n"))
        assert check(view, client.saved()).errors == ()


def test_a_route_tells_of_the_dangers_on_it_and_new_tasks_can_follow_the_old(browser, view, tmp_path):
    hold, hunter = sorted(view.fleets, key=lambda fleet: fleet.name)
    view = replace(
        view,
        fleets=(replace(hold, tasks=[GoTo(place_at((20, 14)))]), hunter),
        zones=(*view.zones, Zone(ZoneKind.ASTEROIDS, ((20, 8),))),
        sightings=(Sighting(0, (20, 10), TODE, (Size.CATS,)),),
    )
    with opened(browser, written(view, tmp_path / "report.html")) as client:
        client.choose("Fleet", "Hold")
        client.page.get_by_label("Keep these").check()
        client.tap((20, 8))
        expect(client.choice).to_contain_text("Hold would arrive in week 2.")
        expect(client.choice.locator(".warning")).to_contain_text(
            ["(20,8) the route enters asteroids", "Cats ×1"]
        )
        expect(client.page.locator("#overlay .danger")).to_have_count(2)
        client.press("Go here")
        expect(client.draft).to_have_value("Hold: afterwards go to (20,8)\n")


def test_10_2_a_tap_plots_a_move_and_the_odds_are_against_the_stated_guess(browser, tmp_path):
    with opened(browser, written(midgame(), tmp_path / "report.html"), PHONE) as client:
        client.tab("Battle")
        client.tap((55, 36), "#board")
        # The Shark is at (20,30) and the Czar at (55,36): 41 apart, and its guns reach 40.
        expect(client.page.locator("#pane")).to_contain_text("the range is 41, and these guns reach 40")
        client.press("Its moves")
        client.tap((25, 30), "#board")
        client.choose("Guns", "6, and 3 defence")
        client.choose("Guess at the defence", "4")
        expect(client.page.locator(".odds")).to_contain_text("6 guns of #1 against a guess of 4: odds 3:2")
        expect(client.draft).to_have_value("#1: plot E5; guns 6; fire all at contact 1\n")


def test_the_price_list_sorts_and_refuses_what_the_yard_cannot_pay_for(browser, report):
    with opened(browser, report) as client:
        client.tab("Build")
        for column in (1, 3):
            for _ in range(2):
                client.page.locator("#prices th button").nth(column).click()
                cells = client.page.locator(f"#prices td:nth-child({column + 1})").all_inner_texts()
                figures = [int(re.sub(r"\D", "", cell) or 0) for cell in cells]
                way = client.page.locator("#prices th").nth(column).get_attribute("aria-sort")
                assert figures == sorted(figures, reverse=way == "descending") and len(set(figures)) > 5
        client.press(*["Add Dreadnought"] * 5)
        expect(client.page.get_by_role("button", name="Build for 720 MT")).to_be_disabled()
        client.press("Remove Dreadnought")
        client.page.get_by_label("Fleet's name").fill('Big: "Stick", at last')
        client.press("Build for 576 MT")
        client.tab("Build")
        expect(client.page.locator("#money")).to_have_text("Phrog: 124 MT")
        expect(client.draft).to_have_value('build 4 Dreadnought at Phrog as "Big: ""Stick"", at last"\n')


def test_each_way_out_gives_the_whole_text_and_mail_never_a_cut_one(browser, view, report):
    with opened(browser, report) as client:
        idle = client.saved()
        assert "no new orders" in idle and not check(view, idle).warnings
        client.draft.fill("Mailing: 9\nPress: Łódź & 100% + more?\nbuild 1 Moa\nend\nbuild 1 Spy")
        text = client.saved()
        assert text == client.copied() == client.mailed()[2].replace("\r\n", "\n")
        checked = check(view, text)
        assert (checked.errors, len(checked.sheet.lines)) == ((), 2)
        assert checked.sheet.press == ("Łódź & 100% + more?",)

        client.draft.fill("build 1 Spy\n" * 100)
        assert client.mailed() is None
        expect(client.page.locator("#sent")).to_contain_text("too long for Mail")
        long = client.saved()
        assert len(check(view, long, forecast=False).sheet.lines) == 100
        client.page.reload()
        dice = {re.search("Dice: .+", each)[0] for each in (idle, text, long, client.saved())}
        assert len(dice) == 4


def test_where_the_browser_keeps_nothing_the_page_says_so_and_works(browser, report):
    with opened(browser, report) as client:
        refusal = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})"
        client.page.add_init_script(refusal)
        client.page.reload()
        client.draft.fill("build 1 Moa")
        expect(client.page.locator("#unkept")).to_be_visible()
        assert "build 1 Moa" in client.saved()


def test_the_second_half_of_a_double_click_does_nothing_to_what_the_first_has_drawn(browser, report):
    with opened(browser, report) as client:
        client.tab("Build")
        client.press("Add Spy")
        client.page.evaluate("window.heard = 0, document.addEventListener('click', () => heard++)")
        client.client.get_by_role("button", name="Build for 2 MT").dblclick(delay=50)
        assert (client.page.evaluate("heard"), client.draft.input_value().count("Spy")) == (1, 1)
        client.press("Explore nearest")
        assert "explore" in client.draft.input_value()
