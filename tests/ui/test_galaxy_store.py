import pytest

from tests.galaxy.skies import laid_out
from workbench import Campaign
from workbench.galaxy import star_edits
from workbench.ui.galaxy.panel import GalaxyEditor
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
    editor.store.new_name.value = "../Łódź: 2"
    editor.store.save_as_new()
    assert folder.current == folder.path / "łódź-2"
    assert [len(Campaign.open(path).galaxy.stars) for path in folder.campaigns()] == [4, 5]


def test_a_galaxy_without_homes_is_not_saved(editor, campaign):
    editor.clear()
    editor.guard(editor.store.save)()
    assert editor.message == "The galaxy needs a home for Phrog. Place it with the Add tool."
    assert Campaign.open(campaign.folder).galaxy == POND


def test_a_players_view_needs_both_homes(editor):
    editor.clear()
    editor.viewer.value = "Tode"
    assert "needs both homes" in editor.message
    assert editor.viewer.value == "Referee"


def test_an_export_reads_back_the_same_even_from_a_windows_editor(editor, campaign):
    editor.store.export()
    exported, before = (
        (campaign.folder / "referee" / "galaxy.toml").read_text(encoding="utf-8"),
        editor.galaxy,
    )
    editor.clear()
    editor.store.take_in("galaxy.toml", exported.replace("\n", "\r\n").encode("utf-16"))
    assert editor.galaxy == before


@pytest.mark.slow
def test_an_export_asks_before_it_replaces_another(editor, campaign):
    editor.store.export()
    first = (campaign.folder / "referee" / "galaxy.toml").read_bytes()
    editor.undo()
    editor.store.export()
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


def test_3_1_the_deck_gives_a_star_one_deal_and_only_keeping_stores_it(folder, campaign):
    panel = PlanetsPanel(folder)
    panel.star.value = 2
    panel.deal()
    first = panel.system
    panel.deal()
    assert Campaign.open(campaign.folder).galaxy.star(2).system is None
    panel.keep()
    panel.answer(True)
    assert Campaign.open(campaign.folder).galaxy.star(2).system == first


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Battles", "Fleets", "Con"])
def test_a_new_campaign_never_takes_a_folder_that_has_another_use(editor, folder, name):
    editor.store.new_name.value = name
    editor.store.save_as_new()
    assert (folder.current.name, editor.store.campaign.name) == (f"{name.lower()}-2", name)
