import re
from io import BytesIO
from xml.etree import ElementTree

import pdfplumber
import pytest
from msgspec import structs

from workbench.intel.battles import BattleView, Counter, LogEntry, Phase, Shot, Track, TurnRecord
from workbench.post.board.diagram import action_box, diagram_svg, lost_spots, turn_figure
from workbench.post.board.fire_lines import fire_line
from workbench.post.board.kit import board_kit
from workbench.post.board.replay import replay_fragment, replay_html, replay_pdf
from workbench.post.board.roster import roster
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.post.drawing.figure import Box, Lines, Words
from workbench.rules.dice import Dice, Roll, new_secret
from workbench.rules.ships import Ship, Size, type_named
from workbench.rules.sides import Side
from workbench.space.boards import board_for, roll_layout
from workbench.space.layout import Game, Layout

HOSTILE = '<script>alert("Łódź")</script> & <b>'


def turn(game=Game.SQUARES):
    """Phrog's Shark moves north and destroys contact 2; contact 1 is damaged."""
    squares = Layout(game, ((40, 40),), ((40, 46), (30, 30)), ((40, 46),))
    layout = squares if game is Game.SQUARES else roll_layout(game, Dice(new_secret(1)))
    board = board_for(layout)

    def near(dx, dy):
        return board.centre[0] + dx * board.unit, board.centre[1] + dy * board.unit

    shark = Ship.new(Side.PHROG, 1, type_named("Shark"))
    own = Counter(Side.PHROG, 1, Size.POISONS, near(-8, -5), ship=shark)
    czar = Counter(Side.TODE, 1, Size.ROYALTY, near(7, 4), heading=180)
    scout = Counter(Side.TODE, 2, Size.SCOUTS, near(5, -4))
    moved = structs.replace(own, at=near(-8, 0), heading=0)
    return TurnRecord(
        BattleView(Side.PHROG, layout, 0, (own, czar, scout)),
        BattleView(Side.PHROG, layout, 1, (moved, structs.replace(czar, factor_lost=2)), (near(0, -5),)),
        tracks=(Track(Side.PHROG, (own.at, moved.at)), Track(Side.TODE, (scout.at, near(4, -4)))),
        shots=(Shot(Side.PHROG, moved.at, czar.at, 6),),
        log=(LogEntry(Phase.FIRE, "10.2", HOSTILE, (Roll("a", 4), Roll("b", 2, by_hand=True))),),
    )


def pages(pdf):
    with pdfplumber.open(BytesIO(pdf)) as document:
        return [page.extract_text() for page in document.pages]


@pytest.mark.parametrize("game", Game)
def test_every_board_is_drawn_with_its_ships_and_their_damage(game):
    words = [text.text for text in ElementTree.fromstring(diagram_svg(turn(game))).iter("text")]
    assert {"Shark", "Royalty −2f", "Phrog", "Tode", "fire", "offal", "lost or gone"} <= set(words)
    figure = turn_figure(turn(game), 400)
    lines = [line for mark in figure.marks if isinstance(mark, Lines) for line in mark.lines]
    places = [mark.at for mark in figure.marks if isinstance(mark, Words)]
    left, bottom, right, top = Box.around([*places, *(point for line in lines for point in line)])
    assert 0 <= left < right <= 400 and 0 <= bottom < top <= figure.height <= 400


def test_the_picture_is_cropped_to_the_action():
    box = action_box(turn())
    assert 20 < box.left < 32 and 47 < box.right < 60


def test_10_1_a_shot_is_drawn_round_the_star_and_otherwise_straight():
    view = turn().after
    assert fire_line(view, Shot(Side.PHROG, (30, 20), (50, 26), 1)) == [(30, 20), (50, 26)]
    bent = fire_line(view, Shot(Side.PHROG, (30, 40), (50, 40), 1))
    assert (bent[0], bent[-1]) == ((30, 40), (50, 40))
    assert max(abs(y - 40) for _, y in bent) == 2


def test_many_plain_moves_are_set_apart_from_the_gunfire_but_none_is_dropped():
    moves = tuple(LogEntry(Phase.MOVE, "9.2", f"Ship{n} moves.") for n in range(9))
    record = structs.replace(turn(), log=moves + turn().log)
    folded, rest = replay_fragment([record], "x").split("</details>", 1)
    assert folded.count("moves.") == 9 and "Dice: 4 2*" in rest
    assert " ".join(pages(replay_pdf([record]))).count("moves.") == 9


def test_a_lost_ship_is_marked_where_its_move_ended():
    assert lost_spots(turn()) == [(44, 36)]


def test_a_turn_on_squares_takes_a_few_kilobytes_however_far_apart_the_ships_are():
    record = turn()
    far = structs.replace(record.after.counters[1], at=(700, -500))
    apart = structs.replace(record, after=structs.replace(record.after, counters=(far,)))
    assert max(len(diagram_svg(record)), len(diagram_svg(apart))) < 8000


def test_the_players_colours_differ_in_grey():
    def grey(side):
        red, green, blue = bytes.fromhex(SIDE_COLOURS[side].fill[1:])
        return (0.3 * red + 0.59 * green + 0.11 * blue) / 255

    assert abs(grey(Side.PHROG) - grey(Side.TODE)) > 0.4


def test_13_the_roster_gives_only_what_was_seen_of_an_enemy():
    assert [row.cells for row in roster(turn().after)] == [
        ("Phrog #1", "Shark", "(32,40)", "9", "10", "9", ""),
        ("Tode contact 1", "Royalty", "(47,44)", "−2", "?", "?", ""),
    ]


def test_text_stays_text_in_html():
    page = replay_html([turn()], HOSTILE, HOSTILE).decode()
    assert page.count("<script>") == 1
    assert "&lt;script&gt;alert(&#34;Łódź&#34;)" in page
    assert 'id="&#34;&gt;"' in replay_fragment([turn()], '">')


def test_the_replay_page_starts_at_the_opening_and_fetches_nothing():
    page = replay_html([turn()]).decode()
    assert re.findall("<h4>(.*)</h4>", page) == ["The opening position", "Turn 1"]
    assert not re.search(r"src=|href=|url\(|https?:", page)


def test_the_pdf_prints_the_log_as_typed_and_marks_a_real_die():
    text = " ".join(pages(replay_pdf([turn()], HOSTILE)))
    assert f"10.2 {HOSTILE} Dice: 4 2* (* the referee's own die)" in text


def test_the_same_battle_gives_the_same_bytes():
    assert replay_pdf([turn()]) == replay_pdf([turn()])
    assert replay_html([turn()]) == replay_html([turn()])
    assert board_kit(turn().before) == board_kit(turn().before)


@pytest.mark.slow
def test_14_the_kit_has_the_board_in_sheets_counters_and_a_roster():
    text = pages(board_kit(turn(Game.HEXES).before, "Evening"))
    assert "Star: (18,23)" in text[0]
    assert sum(page.startswith("Board: row") for page in text) == 9
    assert text[-2].count("Tode") == 2
    assert "#1 Shark (10,18) 4 □□□□□ □□□□ □□□□□ □□□□□ □□□□□ □□□□" in text[-1]


def test_14_the_star_of_the_table_is_cut_out_four_inches_across():
    with pdfplumber.open(BytesIO(board_kit(turn(Game.TABLE).before))) as document:
        widest = max(curve["height"] for page in document.pages[1:] for curve in page.curves)
    assert widest == pytest.approx(4 * 72, abs=0.5)
