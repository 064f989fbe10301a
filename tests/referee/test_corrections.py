import pytest
from msgspec import structs

from tests.campaign.scenario import fleet, star, zone
from tests.referee.pond import found, to_battle
from workbench import Illegal, Refusal
from workbench.galaxy.map import Galaxy


def told(campaign, side):
    return [row["text"] for row in campaign.rows("events", side) if row["kind"] == "correction"]


def test_every_kind_of_correction_is_made_logged_and_replayed(pond):
    hand = pond.correct("A misread order.")
    hand.move_ship("Phrog", 2, "Rana")
    hand.add_ship("Tode", "Moa", "(9,9)", "Late")
    hand.alter_ship("Tode", 2, factor=1, speed=3)
    hand.remove_ship("Phrog", 1)
    hand.set_stock("Phrog", "pool", 12.25)
    hand.set_star("Rana", "Tode", 3)
    hand.set_house_rules(capture="exceed")
    ships = [(r["side"], r["number"], r["x"], r["factor"], r["speed"]) for r in pond.rows("ships")]
    assert ships == [("Phrog", 2, 24, 0, 6), ("Tode", 1, 51, 9, 10), ("Tode", 2, 9, 1, 3)]
    assert (pond.rows("stocks")[1]["mt"], pond.rows("stars")[-1]["gu"]) == (12.25, 3)
    assert pond.view().house.capture == "exceed"
    assert [text.endswith("Reason: A misread order.") for text in told(pond, None)] == [True] * 7
    assert "sound" in pond.verify()


def test_a_side_hears_only_if_told_and_never_the_enemys_details(pond):
    pond.correct("Quietly.").set_stock("Tode", "Tode", 1)
    assert pond.view("Phrog").weeks == pond.view("Tode").weeks == ()
    pond.correct("My slip.", tell=["Phrog", "Tode"]).add_ship("Tode", "Czar", "Tode")
    assert told(pond, "Phrog") == ["The referee has made a correction. Reason: My slip."]
    assert "Czar" in told(pond, "Tode")[0]


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("move_ship", ("Phrog", 9, "Rana"), "no ship #9"),
        ("move_ship", ("Phrog", 1, (0, 5)), "off the chart"),
        ("move_ship", ("Phrog", 1, "Rama"), "Did you mean Rana"),
        ("add_ship", ("Phrog", "Shork", 1), "Did you mean Shark"),
        ("set_stock", ("Phrog", "Rana", 5), "not a yard"),
        ("set_stock", ("Phrog", "pool", -1), "less than 0"),
        ("set_star", ("Tode", "Phrog", 1), "cannot be taken"),
        ("set_star", ("Rana", None, 1), "need an owner"),
        ("order_independents", ("Pirate", "Gaurd: go home"), "Line 1"),
    ],
)
def test_an_impossible_correction_changes_nothing(pond, method, arguments, cause):
    with pytest.raises(Refusal, match=cause):
        getattr(pond.correct("Try."), method)(*arguments)
    assert pond.ledger.revision == 1


def test_removing_a_ship_ends_its_battle_and_can_be_taken_back(pond):
    to_battle(pond, weeks=2).correct("Never built.").remove_ship("Tode", 1)
    assert pond.rows("contacts") == []
    pond.undo_correction()
    assert len(pond.rows("contacts")) == 2
    with pytest.raises(Illegal, match="not a correction"):
        pond.undo_correction()


def test_8_5_the_referee_may_order_a_guard_out_of_its_domain(tmp_path):
    campaign = found(tmp_path / "c", star((60, 60), "Pirate"), zone("domain", (58, 58, 62, 62)))
    campaign.correct("A raid.").order_independents("Pirate", "Guard: go to (60,70)")
    campaign.run(1, missing_ok=True)
    assert campaign.rows("fleets")[0]["y"] == 70
    campaign.run(1)
    assert campaign.rows("fleets")[0]["y"] == 60


def test_3_1_dealt_planets_are_kept_for_good_even_through_undo(pond):
    pond.run(1, missing_ok=True)
    pond.deal_planets("Rana", "A K A")
    pond.undo()
    assert [(row["x"], row["y"], row["value"]) for row in pond.rows("planets")] == [(40, 46, True)]
    assert pond.rows("planets", "Phrog") == []
    with pytest.raises(Illegal, match="for good"):
        pond.deal_planets("Rana")


def test_a_new_galaxy_takes_the_homes_fleets_along_and_is_fixed_once_a_week_is_played(tmp_path):
    campaign = found(tmp_path / "c", fleet("Phrog", "Home Guard", "Moa", at=(20, 20)))
    moved = [structs.replace(s, at=(s.at[0] + 1, 9)) for s in campaign.galaxy.stars]
    campaign.set_galaxy(Galaxy.of(moved))
    assert (campaign.rows("ships")[0]["x"], campaign.rows("stocks")[0]["mt"]) == (21, 700)
    campaign.run(1, missing_ok=True)
    with pytest.raises(Illegal, match="galaxy is fixed"):
        campaign.set_galaxy(Galaxy.of(moved))


@pytest.mark.slow
def test_8_5_orders_to_a_guard_outlast_the_closing_of_the_mailing(tmp_path):
    campaign = found(tmp_path / "pond", star((60, 60), "Pirate"))
    campaign.run(1, missing_ok=True)
    campaign.correct("A raid").order_independents("Pirate", "Guard: go to (60,65)")
    campaign.mail()
    campaign.run(1, missing_ok=True)
    assert [row["y"] for row in campaign.rows("fleets", "Pirate")] == [65]
