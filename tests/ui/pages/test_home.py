from datetime import datetime

import pytest

from tests.ui.pages.pond import TOML, close_mailing, pond
from workbench import Campaign, Refusal
from workbench.referee.founding import SEED_WARNING
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.next_step import next_job
from workbench.ui.home.campaign_list import CampaignList
from workbench.ui.home.panel import HomePanel
from workbench.ui.home.summary import JOBS
from workbench.ui.mail.panel import MailPanel
from workbench.ui.practice.panel import PracticePanel
from workbench.ui.week.panel import WeekPanel


@pytest.fixture
def campaign_list(folder):
    return CampaignList(folder)


def test_the_next_job_follows_the_round_of_a_mailing(campaign_list):
    campaign, jobs = campaign_list.start_from("pond.toml", TOML.encode()), []
    for step in (
        lambda: None,
        lambda: close_mailing(campaign),
        lambda: campaign.file_orders("", "Phrog"),
        lambda: campaign.file_orders("week 2:\nconcede", "Tode"),
        lambda: campaign.run(1),
        campaign.run,
        lambda: close_mailing(campaign),
    ):
        step()
        jobs.append(next_job(campaign))
    assert [job.notebook for job in jobs] == ["mail", "week", "week", "week", "week", "mail", None]
    assert [job.text for job in jobs[1:6]] == [
        "Take Phrog's and Tode's orders for mailing 1.",
        "Take Tode's orders for mailing 1.",
        "Run weeks 1 to 2.",
        "Run week 2.",
        "Write the packets of mailing 1, for weeks 1 to 2.",
    ]
    assert jobs[-1].text.startswith("Phrog wins")


def test_every_job_that_the_page_links_to_is_a_shipped_notebook(folder):
    assert {path.stem for path in folder.path.glob("*.ipynb")} == {"home", "tour", *JOBS}


@pytest.mark.slow
def test_a_generated_campaign_has_no_seed_and_a_seeded_one_carries_its_warning(folder):
    panel = HomePanel(folder)
    panel.new_name.value = "Green <b>Pond"
    panel.generating.click()
    assert "Green &lt;b&gt;Pond" in panel.standing.value and SEED_WARNING not in panel.standing.value
    seeded = pond(folder.path).folder
    panel = HomePanel(folder)
    panel.campaigns.value = seeded
    assert folder.current == seeded and SEED_WARNING in panel.standing.value


@pytest.mark.parametrize(
    ("name", "place"),
    [("../Łódź: 2", "łódź-2"), ("Samples", "samples-2"), ("CON", "con-2"), ("?", "campaign")],
)
def test_a_name_never_becomes_a_path_or_takes_a_folder_that_is_spoken_for(campaign_list, folder, name, place):
    campaign = campaign_list.start_from("pond.toml", TOML.encode(), name)
    assert (campaign.name, campaign.folder, folder.current) == (
        name,
        folder.path / place,
        folder.path / place,
    )


@pytest.mark.parametrize("way", ["start_from", "restore_upload"])
def test_a_bad_upload_is_refused_under_its_own_name_and_leaves_nothing(campaign_list, folder, way):
    before = sorted(folder.path.iterdir())
    with pytest.raises(Refusal, match=r"^My file\.txt"):
        getattr(campaign_list, way)("My file.txt", b"name = [")
    assert sorted(folder.path.iterdir()) == before


def test_a_backup_is_restored_beside_the_campaign_and_overwrites_nothing(campaign_list, campaign, folder):
    campaign.run(1, missing_ok=True)
    backup = campaign_list.back_up(campaign, datetime(1971, 5, 1))
    campaign.run(1)
    copies = [campaign_list.restore(backup), campaign_list.restore_upload(backup.name, backup.read_bytes())]
    assert [(copy.folder.name, copy.week) for copy in copies] == [
        ("pond-restored", 2),
        ("pond-restored-2", 2),
    ]
    assert (Campaign.open(campaign.folder).week, folder.current) == (3, copies[1].folder)


def test_a_damaged_ledger_is_explained_and_he_can_still_restore_its_backup(folder, campaign):
    HomePanel(folder).back_up()
    (campaign.folder / "campaign.sqlite").write_bytes(b"not a ledger" * 100)
    panel = HomePanel(folder)
    assert "is damaged" in panel.standing.value and panel.campaigns.label == "pond: cannot be opened"
    panel.restoring.click()
    assert panel.message == "Pond is restored in the new folder pond-restored, before week 1."
    assert "Take Phrog" in panel.standing.value


def test_restore_offers_the_backup_that_was_made_last(folder, campaign):
    panel = HomePanel(folder)
    for _ in range(2):
        campaign.run(1, missing_ok=True)
        panel.controls.act(panel.back_up)()
    assert panel.backups.label.startswith("pond-week-3-")


def test_a_players_question_stays_on_the_page_until_it_is_answered(folder, campaign):
    campaign.file_orders("Referee: I am away in May.", "Tode")
    campaign.run(missing_ok=True)
    close_mailing(campaign)
    (row,) = HomePanel(folder).post.rows.values()
    assert "Tode writes: I am away in May." in row.widget.children[0].value
    row.box.value = "Then June it is."
    panel = HomePanel(folder)
    assert "<td>Pond</td><td>2</td>" in panel.post.table.value and "1 note for you" in panel.post.table.value
    (row,) = panel.post.rows.values()
    row.answering.click()
    (draft,) = (campaign.folder / "receipts").rglob("*.eml")
    assert b"To: tode@example.org" in draft.read_bytes() and b"Then June it is." in draft.read_bytes()
    assert panel.post.rows == {}


@pytest.mark.parametrize("ended", [False, True])
def test_the_chronicle_is_written_with_a_caution_until_the_end(folder, campaign, ended):
    campaign.file_orders("concede" * ended, "Tode")
    campaign.run(missing_ok=True)
    panel = HomePanel(folder)
    panel.write_chronicle()
    assert ("secrets" in panel.message) is not ended
    assert len(list((campaign.folder / "referee").glob("chronicle*.html"))) == 1


@pytest.mark.parametrize("panel", [HomePanel, WeekPanel, MailPanel, PracticePanel])
def test_a_page_that_is_opened_outside_a_work_folder_leaves_no_file(tmp_path, panel):
    panel(WorkFolder(tmp_path))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", [b"", b"\xef\xbb\xbf\r\n  # to do\r\n"])
def test_an_empty_file_starts_no_campaign(campaign_list, folder, text):
    with pytest.raises(Refusal, match=r"pond\.toml is empty"):
        campaign_list.start_from("pond.toml", text)
    assert folder.campaigns() == []


def test_a_misspelt_star_is_warned_of_and_a_restored_copy_is_told_from_its_original(folder):
    panel = HomePanel(folder)
    panel.start_from("pond.toml", TOML.replace('"Rana"', '"Salamandre"').encode())
    assert "Did you mean Salamander?" in panel.message
    panel.controls.redraw()
    panel.back_up()
    panel.controls.redraw()
    panel.restoring.click()
    assert "in the folder pond-restored. There is another in pond." in panel.standing.value


def test_a_tab_that_comes_back_shows_the_campaign_picked_since_and_tells_a_copy_from_its_original(
    folder, campaign
):
    panel, campaigns = HomePanel(folder), CampaignList(folder)
    assert not folder.has_moved_on(campaign)
    copy = campaigns.restore(campaigns.back_up(campaign, datetime(1971, 5, 1)))
    panel._gate._handle_custom_msg({"returned": True}, [])
    assert folder.has_moved_on(campaign) and panel.campaigns.value == copy.folder
    assert "<td>Pond (in pond-restored)</td>" in panel.post.table.value
