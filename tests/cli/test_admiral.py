import pytest

from tests.referee.test_autoplay import small_campaign


@pytest.mark.slow
def test_the_admirals_orders_from_a_packet_are_filed_like_a_players(run, tmp_path):
    folder, orders = small_campaign(tmp_path).folder, tmp_path / "orders.txt"
    assert run("autoplay", folder, "--weeks", 9, "--tode", "BOLD")[:2] == (0, "Weeks 1 to 9 are played.\n")
    status, text, _ = run("admiral", folder / "outbox/002/Tode/report.json", "--temperament", "wary")
    orders.write_text(text, encoding="utf-8")
    assert status == 0 and "Mailing: 3" in text and "(wary)" in text
    assert run("orders", folder, orders)[0] == 0
    status, text, _ = run("chronicle", folder)
    assert status == 0 and "keep it from the players" in text
    assert (folder / "referee" / "chronicle-SECRET.html").exists()


def test_bad_input_is_refused_in_plain_words(run, tmp_path):
    (tmp_path / "report.json").write_text("{}", encoding="utf-8")
    status, _, error = run("admiral", tmp_path / "report.json")
    assert status == 1 and "is not a packet's report.json" in error
    assert run("admiral", tmp_path / "report.json", "--temperament", "rash")[0] == 2
    assert [run(*words)[0] for words in (["autoplay", tmp_path, "--weeks", 1], ["chronicle", tmp_path])] == [
        1,
        1,
    ]


@pytest.mark.slow
def test_the_soak_tells_its_progress_and_its_figures(run):
    status, text, progress = run("soak", "--campaigns", 1, "--weeks", 2, "--packets", 0, "--seed", 7)
    assert (status, progress) == (0, "Seed 7, steady, against itself: 2 weeks; faults: 0.\n")
    assert "Never fired: 1.4" in text and text.endswith("Faults: 0.\n")
