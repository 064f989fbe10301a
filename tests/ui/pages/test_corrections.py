import pytest
from msgspec import msgpack

from workbench import Illegal, Refusal
from workbench.referee.corrections import Corrections
from workbench.rules.sides import Side
from workbench.ui.corrections.draft import CorrectionDraft
from workbench.ui.corrections.forms import FORMS


@pytest.fixture
def draft(campaign, drafts):
    return CorrectionDraft(campaign, drafts)


def fill(draft, title, **answers):
    draft.choose(title)
    draft.give_reason("Misread")
    for key, value in answers.items():
        draft.fill(key, value)


def ship(campaign, side, number):
    return next(
        (row for row in campaign.rows("ships") if (row["side"], row["number"]) == (side, number)), None
    )


CORRECTIONS = {
    "Move a ship": ({"side": "Tode", "ship": 2, "place": "Rana"}, lambda c: ship(c, "Tode", 2)["x"], 60),
    "Add a ship": (
        {"side": "Pirate", "type": "Moa", "place": "(5,6)", "fleet": "Lurker"},
        lambda c: ship(c, "Pirate", 1)["fleet"],
        "Lurker",
    ),
    "Damage, mend or load a ship": ({"ship": 2, "speed": 3}, lambda c: ship(c, "Phrog", 2)["speed"], 3),
    "Remove a ship": ({"side": "Tode"}, lambda c: ship(c, "Tode", 1), None),
    "Set a stock": (
        {"side": "Tode", "yard": "Pool", "mt": 12.25},
        lambda c: c.rows("stocks")[-1]["mt"],
        12.25,
    ),
    "Set a star's owner and GU": (
        {"place": "Rana", "owner": "Tode", "gu": 3},
        lambda c: [(star.owner, star.gu) for star in c.view().stars if star.name == "Rana"],
        [("Tode", 3)],
    ),
    "Change a house rule": ({"capture": "exceed"}, lambda c: c.view().house.capture, "exceed"),
    "Change a price": ({"item": "Moa", "mt": 13.5}, lambda c: c.view().house.prices, {"Moa": 13.5}),
}


@pytest.mark.parametrize("title", CORRECTIONS)
def test_each_form_makes_its_correction_with_the_reason_and_it_can_be_taken_back(draft, campaign, title):
    answers, look, wanted = CORRECTIONS[title]
    before = campaign.view()
    fill(draft, title, **answers)
    assert draft.make().endswith("Reason: Misread")
    assert look(campaign) == wanted
    draft.take_back()
    assert (campaign.view(), draft.made) == (before, [])


def test_every_correction_of_the_hand_has_a_form(draft, campaign):
    called = set()

    class Recorder:
        def __getattr__(self, name):
            return lambda *arguments, **options: called.add(name)

    for form in FORMS:
        fill(draft, form.title, **CORRECTIONS.get(form.title, [{}])[0])
        form.make(Recorder(), draft.view, draft.answers)
    assert called == {name for name in vars(Corrections) if not name.startswith("_")}


def test_8_5_the_independents_sail_as_the_referee_orders(draft, campaign):
    campaign.correct("For the story").add_ship("Pirate", "Moa", (5, 5), "Lurker")
    fill(draft, "Order the independents", orders="Lurker: go to (5,9)")
    draft.make()
    campaign.run(1, missing_ok=True)
    assert ship(campaign, "Pirate", 1)["y"] == 9


def test_only_the_side_that_is_told_hears_of_it(draft, campaign):
    fill(draft, "Remove a ship")
    draft.set_told(Side.PHROG, True)
    draft.make()
    told = {side: [row["text"] for row in campaign.rows("events", side)] for side in ("Phrog", "Tode")}
    assert "Misread" in told["Phrog"][0] and told["Tode"] == []
    assert (draft.made[0].told, draft.tell, draft.reason) == ((Side.PHROG,), [], "")


def test_the_blanks_show_the_chosen_ship_or_star_as_it_is_now(draft):
    fill(draft, "Damage, mend or load a ship", factor=1, side="Tode")
    assert (draft.answers["factor"], draft.squares) == (10, [(54, 50)])
    fill(draft, "Set a star's owner and GU", place="2")
    assert (draft.answers["owner"], draft.answers["gu"]) in (("Phrog", 2), ("Tode", 1))


@pytest.mark.parametrize(
    ("title", "answers", "cause"),
    [
        ("Move a ship", {}, "Say where"),
        ("Move a ship", {"side": "Android", "place": "Rana"}, "Android has no ships"),
        ("Add a ship", {"place": "Rama"}, "Did you mean Rana"),
        ("Damage, mend or load a ship", {}, "Nothing on the form is changed"),
        ("Damage, mend or load a ship", {"speed": 11}, "from 0 to 10"),
        ("Change a house rule", {"last_week": 0}, "Last week: Expected a whole number of at least 1"),
        ("Set a stock", {"mt": 0.1}, "quarters"),
        ("Change a house rule", {"victory_share": "most"}, "fraction"),
        ("Order the independents", {"orders": "Nobody: go home"}, "Nobody"),
    ],
)
def test_a_faulty_form_is_refused_and_stays_as_it_was_filled_in(
    draft, campaign, drafts, title, answers, cause
):
    fill(draft, title, **answers)
    with pytest.raises(Refusal, match=cause):
        draft.make()
    again = CorrectionDraft(campaign, drafts)
    assert (again.made, again.reason) == ([], "Misread")
    assert again.answers.items() >= answers.items()


def test_a_correction_needs_a_reason(draft):
    draft.choose("Remove a ship")
    with pytest.raises(Illegal, match="needs a reason"):
        draft.make()


def test_3_1_dealt_planets_cannot_be_taken_back_as_a_correction(draft, campaign):
    campaign.deal_planets("Rana")
    with pytest.raises(Illegal):
        draft.take_back()


def test_nothing_typed_is_lost_by_choosing_another_ship_or_form(draft, campaign, drafts):
    fill(draft, "Move a ship", place="Rana", side="Tode", ship=2)
    fill(draft, "Order the independents", orders="Guard: stop")
    fill(draft, "Set a star's owner and GU", owner="Tode", gu=3, place="Rana")
    fill(draft, "Damage, mend or load a ship", speed=3, ship=2)
    assert draft.answers["speed"] == 10, "what was typed for one ship must not land on another"
    draft.fill("ship", 1)
    again, wanted = (
        CorrectionDraft(campaign, drafts),
        {
            "Damage, mend or load a ship": {"speed": 3},
            "Move a ship": {"place": "Rana", "ship": 2},
            "Order the independents": {"orders": "Guard: stop"},
            "Set a star's owner and GU": {"owner": "Tode", "gu": 3},
        },
    )
    for title, answers in wanted.items():
        again.choose(title)
        assert again.answers.items() >= answers.items()


def test_a_form_that_the_first_release_kept_is_filled_in_again(campaign, folder, drafts):
    kept = {
        "title": "Damage, mend or load a ship",
        "typed": {"side": "Tode", "ship": 2, "speed": 1},
        "reason": "Old",
    }
    folder.keep("correction.draft", msgpack.encode((1, kept)), campaign.folder)
    assert CorrectionDraft(campaign, drafts).answers.items() >= kept["typed"].items()


def test_a_number_too_large_to_store_is_refused_in_words(draft, campaign):
    with pytest.raises(Illegal, match="too large"):
        fill(draft, "Set a star's owner and GU", gu=10**30)
    with pytest.raises(Illegal, match="too large"):
        campaign.correct("Misread").set_star("Rana", "Tode", 10**30)


def told(campaign, side):
    return [row["text"] for row in campaign.rows("events", side)]


def test_a_side_that_loses_a_star_is_told_which_but_not_its_garrison(campaign):
    campaign.correct("Misread", tell=["Phrog"]).set_star((26, 20), "Tode", 7)
    assert "is no longer yours: it is now held by Tode. Reason" in told(campaign, "Phrog")[0]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"prices": {"Shark": 99.25}}, "Shark now costs 99¼ MT."),
        ({"victory_share": 2 / 3}, "You win by holding 66.67% of"),
        ({"combine_fire": False}, "Each ship's guns make an attack of their own."),
    ],
)
def test_a_changed_house_rule_is_told_in_words(campaign, rules, words):
    campaign.correct("Agreed", tell=["Tode"]).set_house_rules(**rules)
    assert words in told(campaign, "Tode")[0]
