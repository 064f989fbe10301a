import pytest
from msgspec import msgpack

from tests.galaxy.skies import laid_out
from tests.ui.pages.pond import close_mailing
from workbench import Campaign, Illegal, Unreadable
from workbench.galaxy import star_edits
from workbench.galaxy.map import Galaxy
from workbench.space.zones import Zone, ZoneKind
from workbench.ui.galaxy.panel import GalaxyEditor
from workbench.ui.galaxy.store import GalaxyStore
from workbench.ui.planets.dealing import Dealing
from workbench.ui.planets.panel import PlanetsPanel

POND = laid_out((60, 60), (90, 20), Phrog=(20, 20), Tode=(150, 200))


@pytest.fixture
def campaign(folder):
    return Campaign.new(folder.path / "pond", name="Pond", galaxy=POND)


@pytest.fixture
def editor(folder, campaign):
    editor = GalaxyEditor(folder)
    editor.change(star_edits.delete(POND, (90, 20)), "Deleted.")
    return editor


@pytest.mark.slow
def test_3_1_a_save_over_newer_work_is_refused_and_after_a_reload_keeps_both(editor, campaign):
    system = campaign.deal_planets(2)
    editor.guard(editor.store.save)()
    assert len(Campaign.open(campaign.folder).galaxy.stars) == 4
    editor.answer(True)
    editor.store.save()
    saved = Campaign.open(campaign.folder).galaxy
    assert (len(saved.stars), saved.star_at((60, 60)).system) == (3, system)


@pytest.mark.slow
def test_changes_to_a_campaign_under_way_can_only_start_a_new_one(folder, campaign):
    campaign.run(weeks=1, missing_ok=True)
    editor = GalaxyEditor(folder)
    assert "under way" in editor.message
    editor.change(star_edits.add(editor.galaxy, (5, 5)), "Added.")
    editor = GalaxyEditor(folder)
    assert "unsaved changes" in editor.message
    assert "Only Save as new" in editor.message
    editor.guard(editor.store.save)()
    assert "Weeks have been played" in editor.message
    editor.keeping.new_name.value = "../Łódź: 2"
    editor.keeping.save_as_new.click()
    assert folder.current == folder.path / "łódź-2"
    assert [len(Campaign.open(path).galaxy.stars) for path in folder.campaigns()] == [4, 5]


@pytest.mark.slow
def test_a_galaxy_without_homes_is_not_saved(editor, campaign):
    editor.clear()
    editor.keeping.save.click()
    assert editor.message == "The galaxy needs a home for Phrog. Place it with the Add tool."
    assert Campaign.open(campaign.folder).galaxy == POND


@pytest.mark.slow
def test_a_players_view_needs_both_homes(editor):
    editor.clear()
    editor.viewer.value = "Tode"
    assert "needs both homes" in editor.message
    assert editor.viewer.value == "Referee"


@pytest.mark.slow
def test_an_export_reads_back_the_same_even_from_a_windows_editor(editor, campaign):
    editor.keeping.export.click()
    exported, before = (
        (campaign.folder / "referee" / "galaxy.toml").read_text(encoding="utf-8"),
        editor.galaxy,
    )
    editor.clear()
    editor.store.take_in("galaxy.toml", exported.replace("\n", "\r\n").encode("utf-16"))
    assert editor.galaxy == before


@pytest.mark.slow
def test_an_export_asks_before_it_replaces_another(editor, campaign):
    editor.keeping.export.click()
    first = (campaign.folder / "referee" / "galaxy.toml").read_bytes()
    editor.undo()
    editor.keeping.export.click()
    assert "Replace it?" in editor.message
    assert (campaign.folder / "referee" / "galaxy.toml").read_bytes() == first


@pytest.mark.slow
def test_a_damaged_draft_gives_way_to_the_saved_galaxy(editor, folder, campaign):
    (campaign.folder / "drafts" / "galaxy.draft").write_bytes(b"\x00 torn")
    again = GalaxyEditor(folder)
    assert (again.galaxy, "damaged" in again.message) == (POND, True)


@pytest.mark.parametrize("panel", [GalaxyEditor, PlanetsPanel])
def test_a_damaged_ledger_is_told_in_the_panel(panel, folder, campaign):
    (campaign.folder / "campaign.sqlite").write_bytes(b"not a ledger" * 100)
    assert "campaign.sqlite" in panel(folder).message


@pytest.mark.slow
def test_3_1_the_deck_gives_a_star_one_deal_and_only_keeping_stores_it(folder, campaign):
    panel = PlanetsPanel(folder)
    panel.star.value = (60, 60)
    panel.deck.click()
    first = panel.dealing.system
    panel.deck.click()
    assert Campaign.open(campaign.folder).galaxy.star(2).system is None
    panel.keep.click()
    panel.answer(True)
    assert Campaign.open(campaign.folder).galaxy.star(2).system == first


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Battles", "Fleets", "Con"])
def test_a_new_campaign_never_takes_a_folder_that_has_another_use(editor, folder, name):
    editor.keeping.new_name.value = name
    editor.keeping.save_as_new.click()
    assert (folder.current.name, editor.store.campaign.name) == (f"{name.lower()}-2", name)


@pytest.mark.slow
def test_save_as_new_leaves_the_first_campaign_its_own_galaxy(editor, folder, campaign):
    editor.store.save_as_new("Second")
    folder.choose(campaign.folder)
    assert GalaxyStore(folder).draft.galaxy == POND


@pytest.mark.slow
def test_a_galaxy_laid_out_before_any_campaign_is_offered_to_the_first(folder):
    store = GalaxyStore(folder)
    store.draft.change(early := star_edits.add(POND, (5, 5)))
    store.keep_draft()
    Campaign.new(folder.path / "pond", galaxy=POND)
    editor = GalaxyEditor(folder)
    assert "Earlier galaxy" in editor.message
    editor.keeping.early.click()
    editor.keeping.save.click()
    assert (folder.campaign().galaxy, GalaxyStore(folder).early) == (early, None)


@pytest.mark.slow
def test_a_save_after_the_opening_packets_asks_and_counts_the_renumbered_stars(folder, campaign):
    close_mailing(campaign)
    editor = GalaxyEditor(folder)
    editor.change(star_edits.add(POND, (5, 100)), "Added.")
    editor.keeping.save.click()
    assert "gives 3 stars another number" in editor.message
    assert Campaign.open(campaign.folder).galaxy == POND


def test_cargo_and_landings_go_with_their_star_and_cargo_drifts_if_it_is_deleted(folder):
    source = folder.path / "pond.toml"
    source.write_text(
        """stars = [
            { name = "Phrog", at = [20, 20] }, { name = "Tode", at = [150, 200] },
            { at = [60, 60], owner = "Tode", gu = 1, landing = { Phrog = 2 } }, { at = [90, 20] },
        ]
        cargo = [{ at = [60, 60], gu = 3 }, { at = [90, 20], gu = 4 }, { at = [5, 5], docks = 1 }]""",
        encoding="utf-8",
    )
    Campaign.new(folder.path / "pond", source=source)
    store = GalaxyStore(folder)
    store.draft.change(star_edits.move(store.draft.galaxy, (60, 60), (70, 70)))
    store.draft.change(star_edits.delete(store.draft.galaxy, (90, 20)))
    store.save()
    world = folder.campaign().ledger.world
    assert (world.landed, world.owner((70, 70))) == ({(70, 70): {"Phrog": 2}}, "Tode")
    assert {at: pile.gu for at, pile in world.waiting.items()} == {(70, 70): 3}
    assert {at: (pile.gu, pile.docks) for at, pile in world.drifting.items()} == {
        (90, 20): (4, 0),
        (5, 5): (0, 1),
    }


@pytest.mark.parametrize("text", [b"", b'name = "Pond"'])
def test_a_file_with_no_stars_is_not_imported(folder, campaign, text):
    with pytest.raises(Unreadable, match="has no stars"):
        GalaxyStore(folder).take_in("pond.toml", text)


def test_2_6_a_walled_in_home_is_not_saved(folder, campaign):
    store = GalaxyStore(folder)
    wall = tuple((x, y) for x in range(18, 23) for y in range(18, 23) if (x, y) != (20, 20))
    store.draft.change(Galaxy(POND.stars, (Zone(ZoneKind.NEBULA, wall, "Wall"),)))
    with pytest.raises(Illegal, match="cut the two homes off"):
        store.save()


def test_the_first_releases_drafts_still_open(folder, campaign):
    changed = star_edits.move(POND, (60, 60), (70, 70))
    old = {"format": 1, "saved": POND, "past": [POND], "galaxy": changed, "future": []}
    folder.keep("galaxy.draft", msgpack.encode(old), campaign.folder)
    folder.keep("planets.draft", b'{"star":2,"from_deck":false,"cards":"2 K","value":null}', campaign.folder)
    draft, dealing = GalaxyStore(folder).draft, Dealing(folder, campaign)
    assert (draft.galaxy, draft.kept_stars[60, 60]) == (changed, (70, 70))
    assert (dealing.at, dealing.cards) == ((60, 60), "2 K")


@pytest.mark.slow
def test_a_typed_place_is_a_click_on_that_very_square(editor):
    def click(tool, *places):
        editor.tool_choice.value = tool
        for place in places:
            editor.place_box.value = place
            editor.guard(editor.click_typed)()

    click("Delete", "61,60")
    assert editor.message == "There is no star at (61,60)."
    click("Move", "phrog", "(21, 20)")
    click("Add", "61 60", "171,1")
    assert "off the chart" in editor.message
    assert set(editor.galaxy.numbers) == {(21, 20), (60, 60), (61, 60), (150, 200)}


@pytest.mark.slow
def test_3_4_the_value_planet_is_chosen_from_a_menu_and_keep_waits_for_no_enter(folder, campaign):
    panel = PlanetsPanel(folder)
    panel.star.value = (60, 60)
    assert not panel.keep.disabled
    panel.keep.click()
    assert "deal all its cards first" in panel.message
    panel.typed.value = "2 K 5 10 3"
    for number, at in enumerate([(40, 54), (50, 40)], 1):
        panel.value.value = number
        assert panel.dealing.system.value == at


@pytest.mark.slow
@pytest.mark.parametrize("page", [GalaxyEditor, PlanetsPanel])
def test_a_tab_opens_again_when_another_has_changed_the_campaign(folder, campaign, page):
    panel, sent = page(folder), []
    panel._gate.send = sent.append
    panel.catch_up()
    assert sent == []
    campaign.deal_planets(2)
    panel.catch_up()
    assert sent == [{"outdated": True}]
