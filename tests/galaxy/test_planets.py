import json
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.cli.main import main
from workbench.errors import Refusal
from workbench.galaxy.cards import read_cards, shuffled_deck
from workbench.galaxy.planets import deal, from_cards
from workbench.rules.dice import Dice

HIDDEN = Dice(b"hidden")
RANKS = ["K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A"]


def planets(cards):
    return from_cards(cards, HIDDEN).planets


def test_3_1_the_first_card_gives_the_number_of_planets():
    assert planets("Joker") == ()
    assert len(planets("A K K")) == 1
    assert len(planets("K " + " ".join(f"{rank} {rank}" for rank in RANKS))) == 13


def test_3_1_distances_run_from_30_down_to_6():
    assert [planets(f"A K {rank}")[0] for rank in RANKS] == [(40, 40 + d) for d in range(30, 5, -2)]


def test_3_3_directions_run_clockwise_from_north():
    # A 3 is 10 squares, and 10 × cos 30° rounds to 9.
    east = [0, 5, 9, 10, 9, 5, 0, -5, -9, -10, -9, -5, 0]
    north = [10, 9, 5, 0, -5, -9, -10, -9, -5, 0, 5, 9, 10]
    expected = [(40 + dx, 40 + dy) for dx, dy in zip(east, north, strict=True)]
    assert [planets(f"A {rank} 3")[0] for rank in RANKS] == expected


def test_3_2_a_joker_for_a_direction_or_distance_is_set_aside():
    assert planets("A Joker 10 Joker 3") == ((50, 40),)


def test_3_2_both_cards_are_drawn_again_when_a_spot_is_taken():
    assert planets("2 K 5 A 5 7 5") == ((40, 54), (40, 26))


def test_3_2_the_deck_is_52_cards_and_2_jokers_and_is_reshuffled_when_empty():
    cards = [str(card) for card in islice(shuffled_deck(HIDDEN), 108)]
    first, second = cards[:54], cards[54:]
    assert (len(set(first)), first.count("Joker")) == (53, 2)
    assert sorted(first) == sorted(second)
    assert first != second


def test_3_4_the_value_lies_on_the_chosen_planet_or_with_none_on_the_star():
    assert from_cards("2 K 5 7 5", HIDDEN, value=2).value == (40, 26)
    assert from_cards("Joker", HIDDEN).value == (40, 40)


def test_3_4_left_to_chance_each_planet_is_as_likely():
    picks = Counter(from_cards("3 K 5 Q 2 7 7", HIDDEN.within(str(n))).value for n in range(300))
    assert len(picks) == 3
    assert min(picks.values()) > 70


@given(st.binary(min_size=1))
def test_a_dealt_system_is_what_its_own_cards_give_by_hand(key):
    system = deal(Dice(key))
    again = from_cards(" ".join(system.cards), Dice(key))
    assert (again.planets, again.value, again.by_hand, system.by_hand) == (
        system.planets,
        system.value,
        True,
        False,
    )
    assert len(set(system.planets)) == read_cards(system.cards[0])[0].pips


@pytest.mark.parametrize("typed", ["A♠ K♥ 10♦", "as, kh, 10D", "Ace of Spades; king of hearts\n10 ♦\ufe0f"])
def test_cards_are_read_however_they_are_typed(typed):
    assert from_cards(typed, HIDDEN).cards == ("A♠", "K♥", "10♦")


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("", "another is needed for the number of planets"),
        ("2 K 5 Q", "another is needed for the distance of planet 2"),
        ("A K 5 9", "9 is one too many"),
        ("A 11 5", '"11" is not a card'),
        ("A KH KH", "K♥ comes 2 times"),
        ("3 K K K K K 2", "K comes 5 times"),
        ("A Joker Joker Joker 2 2", "the deck has only 2"),
        ("K " * 5000, "longer than the limit"),
    ],
    ids=range(8),
)
def test_impossible_cards_are_refused_with_the_cause(cards, cause):
    with pytest.raises(Refusal, match=cause):
        from_cards(cards, HIDDEN)


def test_the_command_prints_json_alone(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["planets", "--cards", "3 K 5 Q 2 7 7", "--value", "3", "--json"])
    assert json.loads(capsys.readouterr().out) == [
        {"x": 40, "y": 54, "value": False},
        {"x": 44, "y": 47, "value": False},
        {"x": 40, "y": 22, "value": True},
    ]


def test_the_command_refuses_a_planet_that_is_not_there(capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["planets", "--cards", "A K 5", "--value", "2"])
    assert capsys.readouterr() == ("", "Planet 2 cannot hold the value: the star has 1 (rule 3.4).\n")
