"""Practice gives its orders on the page that a player is mailed."""

from playwright.sync_api import expect

from tests.browser.order_page.page import OrderPage


def test_a_practice_mailing_is_ordered_on_the_chart_checked_played_read_and_taken_back(lab):
    lab.open("practice.ipynb")
    lab.press("Start a game")
    report = lab.panel.frame_locator("iframe")
    client, orders = OrderPage(report), "build 1 Spy at Phrog as Eyes\nEyes: explore nearest 4\n"
    client.press("Add Spy", "Build for 2 MT", "Explore nearest")
    lab.settle()
    lab.reload()
    expect(client.draft).to_have_value(orders)
    client.find("home")
    expect(client.choice).to_contain_text("Phrog at")

    client.draft.fill("build 1 Shrak")
    lab.press("Play the mailing")
    expect(lab.panel.locator(".sc-typescript")).to_contain_text("Shark")
    assert lab.fits_the_screen()
    client.press("Undo")
    lab.press("Play the mailing")
    expect(report.locator("header")).to_contain_text("Mailing 1, at the end of week 8")
    expect(client.draft).to_have_value("")
    steps_back = lab.page.evaluate("history.length")
    report.get_by_role("link", name="Fleets", exact=True).click()
    expect(report.get_by_role("heading", name="Fleets", exact=True)).to_be_in_viewport()
    assert lab.page.evaluate("history.length") == steps_back
    expect(report.locator("#price-list")).to_contain_text("Dreadnought")

    lab.press("Suggest orders")
    expect(client.draft).not_to_have_value("")
    lab.choose("Report", "Mailing 0")
    expect(report.locator("header")).to_contain_text("Mailing 0")
    expect(client.draft).to_have_count(0)
    lab.choose("Report", "Mailing 1")
    lab.press("Undo mailing")
    expect(client.draft).to_have_value(orders)
    assert not lab.errors
