"""What a player may type, and the order that the receipt then shows him."""

import re

import pytest

from tests.orders.pond import POND, meaning, order, orders, warnings
from workbench.orders.parser import parse
from workbench.orders.sheet import Ships
from workbench.orders.usage import BLANKS, USAGES, WordKind
from workbench.orders.wording import say


def cases(table):
    """A row is `typed => understood`, or one wording that is both."""
    rows = [re.split(r"\s+=> ", row.strip()) for row in re.split(r"\n(?! +=>)", table.strip())]
    return pytest.mark.parametrize(("typed", "understood"), [(row[0], row[-1]) for row in rows])


@cases("""
    take 88, 140 and Rana => take star 88, star 140, Rana
    retake nearest 4 => take nearest 4
    capture the Rana => take Rana
    take the 3 nearest enemy stars => take nearest 3
    garrison Rana, 217 with 3 GU => garrison Rana, star 217 with 3 GU
    garrison nearest 2 within 9 of home with 3 => garrison nearest 2 within 9 of Phrog with 3 GU
    colonise nearest 8 south of y=115
    colonise nearest 8 west of x = 40 and north of home => colonise nearest 8 west of x=40 north of Phrog
    colonise nearest 8 in (60,10) to (10,80) => colonise nearest 8 in (10,10) to (60,80)
    explore nearest 2 north-east of Rana
    colonise nearest named => colonise nearest 1 named
    scout the nearest named star => explore nearest 1 named
    explore the nearest star => explore nearest 1
    explore nearest a dozen => explore nearest 12
    explore all stars within 20 of Rana
    go to nearest yard; repair at the nearest dock => go to nearest yard; go to nearest dock; repair
    afterwards go home
    tow #9 to Rana => tow #9; go to Rana
    in battle protect Guard, capture contact 2 => in battle escort Guard, target contact 2, capture
    stop escorting; go to Rana => go to Rana
    in battle withdraw if outnumbered => in battle flee if outnumbered
    colonise Rana, then Hyla and Tadpole => colonise Rana, Hyla Cinerea, Tadpole
    wait until Guard has joined => wait for Guard
    in battle capture if possible, don't fire => in battle guns 0%, capture
    on meeting attack unless the enemy is stronger => on meeting attack if enemy is not larger, else retreat
    stop exploring and return to Rana at full speed => go to Rana
    leave Guard and go to Rana => go to Rana
    cancel orders => stop
    wait for Guard until week 20 => wait until Guard is here or week 20 has come
    wait until Guard is here or week 20 has come
    wait until week 20 or Guard is at Rana => wait until week 20 has come or Guard is at Rana
    take 217 first, then carry on! => take star 217; carry on
    go to Rana; repair if damaged => go to Rana; (repair) if it is damaged
    explore the nearest 6 stars that we haven't seen => explore nearest 6
    on meeting Buccaneers retreat => on meeting retreat if enemy is Buccaneer
    in battle run away, all power to defence => in battle flee, guns 0%
    in battle close to 10, fire at the merchant => in battle keep range 10, target merchants
    load to capacity, take 88, 140, garrison both with 2 GU
        => load full; take star 88, star 140; garrison star 88, star 140 with 2 GU
    back to Rana; go home for repairs => go to Rana; go home; repair
    rendezvous with Guard at Rana => go to Rana; wait for Guard
    join Guard at Rana => go to Rana; wait for Guard; join Guard
    patrol Rana - Tadpole - Phrog => patrol Rana, Tadpole, Phrog
    withdraw when half damaged, target the biggest ship => in battle target largest, withdraw at 50%
    now buy 1 GU, colonise Rana instead => load 1 GU; colonise Rana
    defend Rana; guard Guard 2 => go to Rana; escort Guard 2
    keep exploring => repeat (explore nearest 5)
    take on 8 GU; go to Rana and wait there => load 8 GU; go to Rana; stop
    after that wait for orders => afterwards stop
    attack anything smaller, otherwise retreat => on meeting attack if enemy is smaller, else retreat
    in battle stay at range 35-40 and concentrate fire on the weakest
        => in battle keep range 35 to 40, target weakest
    sail to Rana and colonise it, fill up, come home => go to Rana; colonise Rana; load full; go home
    explore 88, 140, then take them => explore star 88, star 140; take star 88, star 140
    stay at least 10 squares away from Rana => avoid within 9 of Rana
    if attacked, flee => on meeting retreat
    run away if you meet anyone => on meeting retreat
    if outnumbered then retreat, else attack => on meeting retreat if outnumbered, else attack
    go home; retreat if outnumbered => go home; on meeting retreat if outnumbered
    load 4; wait for Guard and Tadpole => load 4 GU; wait for Guard; wait for Tadpole
    wait until Yylun; merge with Guard => wait until week 9; join Guard
    wait for Guard; wait for 2 weeks => wait for Guard; wait 2
    wait at Rana until the Guard arrives => go to Rana; wait for Guard
    wait until Rana is ours and go home => wait until Rana is ours; go home
    wait until 217 is ours and Guard is at home => wait until star 217 is ours and Guard is at Phrog
    wait until 20; wait until 20 MT at Phrog => wait until week 20; wait until 20 MT at Phrog
    escort Guard; in battle guns 60%
    load full, colonise Rana and go home, reload => load full; colonise Rana; go home; load full
    go to Rana, Tadpole and stay => go to Rana; go to Tadpole; stop
    stay 3 weeks; stay at Rana => wait 3; go to Rana; stop
    go to 3 Rana via Tadpole (40,30), star 88 (22,100) => go to Rana via Tadpole, star 88
    land enough GU at 88, 140, 3
        => go to star 88; land enough GU; go to star 140; land enough GU; go to Rana; land enough GU
    land 1 GU at 217, 231 => go to star 217; land 1 GU; go to star 231; land 1 GU
    go home; repeat (load full; colonise nearest 4; go home)
    go to Rana and scuttle => go to Rana; scuttle
    avoid (80,100) to (100,120), within 10 of Rana
    avoid nothing
    on meeting retreat to nearest yard
    on meeting run away to Rana if enemy is Android, otherwise stay
        => on meeting retreat to Rana if enemy is Android, else stand
    on meeting attack if enemy is unarmed or enemy is smaller, else retreat home
    on meeting retreat if enemy has 2 or more Phantoms
    on meeting retreat if enemy has more than 3 ships => on meeting retreat if enemy has 4 or more ships
    on meeting retreat if damaged, else attack if enemy is Tode, else stand
        => on meeting retreat if it is damaged, else attack if enemy is Tode, else stand
    on meeting attack unless outnumbered => on meeting attack if not outnumbered, else retreat
    on meeting attack, but retreat if outnumbered => on meeting retreat if outnumbered, else attack
    in battle don’t chase, break off => in battle break off, don't chase
    in battle chase 6, withdraw at 4 factors, keep range 33 to 40
        => in battle keep range 33 to 40, chase 6 turns, withdraw at 4 factors
    in battle run away => in battle flee
    in battle close if contact 2 has stopped firing, else keep range 40
    in battle if contact 1 is a hulk then close and capture
        => in battle close and capture if contact 1 is a hulk
    in battle flee if contact 1 has fired and contact 1 is within 20
    keep range 40, guns 60% => in battle keep range 40, guns 60%
""")
def test_what_a_fleet_may_be_told(typed, understood):
    assert (say(order(f"Convoy: {typed}")), warnings(f"Convoy: {typed}")) == (f"Convoy: {understood}", [])


@cases("""
    Guard and the Convoy: stop => Guard, Convoy: stop
    each Guard, Convoy: stop
    Guard, #4-6: stop
    Scouts: stop
    Convoy 2: stop
    build a Moa at Phrog as soon as I can afford it => build 1 Moa at Phrog when affordable
    in week 14 build 1 Moa => build 1 Moa
    if Rana has at most 1 GU then concede
    if Rana has at least 2 GU then concede => if Rana has more than 1 GU then concede
    save up for a Monster => build 1 Monster first when affordable
    rename Guard 2 "Swarm" => rename Guard 2 to Swarm
    spend the rest on Moas => build as many Moas as I can afford
    merge Guard, Guard 2 and Convoy into Pack => form Pack from Guard, Guard 2, Convoy
    whenever I can afford it build a Shark at home => every week build 1 Shark when affordable
    cancel standing order 1 => cancel 1
    detach 2 Sharks from Tadpole as Lancers => form Lancers from 2 Sharks of Tadpole
    if Tadpole is ours, build 2 Moas there => if Tadpole is ours then build 2 Moa at Tadpole
    form Wolves from the Sharks at Tadpole => form Wolves from the Sharks of Tadpole
    build one Fast Cargo Ship every 8 weeks => every 8 weeks build 1 Fast Cargo Ship
    build 4 Scouts, call them Eyes => build 4 Scout as Eyes
    Convoy 1-3: stop => Convoy 1, Convoy 2, Convoy 3: stop
    Scouts 1 and 2: stop => Scouts 1, Scouts 2: stop
    Tadpole's Moas: each stop => each of the Moas of Tadpole: stop
    the Tadpole navy: rename to Grand Fleet => rename Tadpole to Grand Fleet
    form Cargo with 2 Moas from Tadpole => form Cargo from 2 Moas of Tadpole
    every month build 1 Moa for Guard => every 4 weeks build 1 Moa as Guard
    all merchants: stop
    all unarmed ships: on meeting retreat
    every Spy: stop => all Spies: stop
    the Moas of Tadpole: stop
    each Moa of Tadpole: stop => each of the Moas of Tadpole: stop
    2 Moas and a Shark of Tadpole: stop => 2 Moas of Tadpole, 1 Shark of Tadpole: stop
    the rest of Tadpole: stop => Tadpole: stop
    form Cargo from 2 Super Cargo Ships of Tadpole
    form Van from Guard and Convoy => form Van from Guard, Convoy
    Convoy: scuttle => scuttle Convoy
    build a dozen Moas and 2 Fast Cargo, 1 Super Cargo => build 12 Moa, 2 Fast Cargo Ship, 1 Super Cargo Ship
    build as many Moas as I can afford as Swarm
    build 1 KK first when affordable => build 1 King Kong first when affordable
    build 1 KK as Big when affordable first => build 1 King Kong first as Big when affordable
    if 108 MT at Phrog then build 1 Shark as Van, else build 1 Moa
    if we have 108 MT then build 1 Shark as Van otherwise buy 2 GU
        => if 108 MT at Phrog then build 1 Shark as Van, else buy 2 GU
    if Rana is ours then Guard: go home, else go to Rana
        => if Rana is ours then Guard: go home, else Guard: go to Rana
    if Rana is ours, Guard: stop => if Rana is ours then Guard: stop
    Guard: go home if damaged => if it is damaged then Guard: go home
    if Rana has fewer than 2 GU or Convoy is empty then concede
        => if Rana has at most 1 GU or Convoy is empty then concede
    if Rana is ours then Guard: on meeting retreat if outnumbered, else Convoy: stop
""")
def test_what_the_side_may_be_told(typed, understood):
    assert (say(order(typed)), warnings(typed)) == (understood, [])


@pytest.mark.parametrize(
    ("date", "week"),
    [
        ("1st week of Morda-Gorgon", 11 * 4 + 1),
        ("The first week of Yylun", 9),
        ("2nd week of Eju", 64 + 2),
        ("week 3 of Yan C-Bin", 4 * 4 + 3),
        ("4th week of yan", 3 * 4 + 4),
        ("1st week of Doom, 17,042", 64 + 15 * 4 + 1),
    ],
)
def test_1_2_a_date_stands_wherever_a_week_can(date, week):
    ((when, said),) = meaning(f"{date}:\nGuard: wait until {date}; stop")[1]
    assert (when, said.tasks[0].week) == (week, week)


@pytest.mark.parametrize("name", ["Guard and Convoy", "All Merchants", "The Moas of Tadpole"])
@pytest.mark.parametrize("text", ["{0}: stop\nbuild 1 Moa as {0}", "build 1 Moa as {0}\n{0}: stop"])
def test_4_3_a_fleets_own_name_outranks_a_choice_of_ships(name, text):
    assert Ships(name) in [said.ships for said in orders(text.format(name))]


def test_an_else_may_stand_on_the_next_line():
    assert orders("if Rana is ours then Guard: stop\nelse Convoy: stop") == orders(
        "if Rana is ours then Guard: stop, else Convoy: stop"
    )


def test_no_new_orders_counts_as_orders_and_a_note_does_not():
    texts = ["No new orders.", "Referee: I am away", "concede", ""]
    assert [parse(text, POND).sheet.gives_orders for text in texts] == [True, False, True, False]
    assert "other lines" in warnings("no new orders\nconcede")[0]


FILLINGS = {
    "N": "1", "TYPE": "Moa", "NAME": "Van", "FLEET": "Convoy", "SHIP": "#4", "CONTACT": "contact 1",
    "STAR": "Rana", "PLACE": "Rana", "YARD": "Phrog", "SIZE": "Birds", "GROUP": "Pirate", "STEPS": "N3",
    "ORDER": "concede", "SHIPS": "#4", "STARS": "Rana", "AREA": "north of Rana", "OPTION": "stand",
    "GUIDELINE": "flee", "CONDITION": "enemy seen",
}  # fmt: skip
LINES = {
    WordKind.SIDE: "{}",
    WordKind.SHIPS: "{}: stop",
    WordKind.STARS: "Guard: explore {}",
    WordKind.AREA: "Guard: avoid {}",
    WordKind.OPTION: "Guard: on meeting {}",
    WordKind.GUIDELINE: "Guard: in battle {}",
    WordKind.CONDITION: "Guard: wait until {}",
}


def test_every_pattern_offered_in_a_menu_can_be_read():
    assert FILLINGS.keys() == BLANKS.keys()
    for usage in USAGES:
        words = re.sub(r"\b[A-Z]+\b", lambda blank: FILLINGS.get(blank[0], blank[0]), usage.pattern)
        line = LINES.get(usage.position, "#1: {}").format(words.replace("week 1", "week 9"))
        assert parse(line, POND).errors == (), line


@pytest.mark.parametrize(
    ("typed", "understood", "doubt"),
    [
        ("Convoy: fall back to Rana", "Convoy: go to Rana", ""),
        ("Convoy: go to Rana; land it", "Convoy: go to Rana; land all GU", ""),
        ("Convoy: land enough GU to take it", "Convoy: land enough GU", ""),
        ("Convoy: stay at Rana and repair", "Convoy: go to Rana; repair", ""),
        ("Convoy: intercept any enemy", "Convoy: intercept", ""),
        ("Convoy: attack the enemy at (78,159)", "Convoy: go to (78,159); on meeting attack", ""),
        ("Convoy, Guard: explore nearest 5 each", "Convoy, Guard: explore nearest 5", ""),
        ("Convoy: explore nearest 5 each", "each Convoy: explore nearest 5", ""),
        ("Convoy: load 2 GU each", "Convoy: load 2 GU", "does this as one"),
        (
            "Convoy: go home avoiding within 5 of Rana",
            "Convoy: go home; avoid within 5 of Rana",
            "later routes",
        ),
        (
            "Guard: on meeting stand if enemy is smaller or unarmed",
            "Guard: on meeting stand if enemy is smaller or enemy is unarmed",
            "",
        ),
        ("rename Convoy Old Hunter", "rename Convoy to Old Hunter", ""),
        ("build a Shark whenever I can afford it", "whenever affordable, build 1 Shark", ""),
        ("when Rana is ours, build 1 Moa", "when Rana is ours then build 1 Moa", ""),
    ],
)
def test_plain_wordings_mean_what_their_formal_ones_do(typed, understood, doubt):
    assert order(typed) == order(understood)
    assert [doubt in warning for warning in warnings(typed)] == [True] * bool(doubt)


@pytest.mark.parametrize("when", ["in week 50", "every 8 weeks"])
def test_a_name_that_ends_in_a_time_is_questioned_and_the_advice_can_be_followed(when):
    (warning,) = warnings(f"build 1 Moa as Liberators {when}")
    assert f'"{when}, build ..."' in warning
    assert "as Liberators" in say(order(f"{when}, build 1 Moa as Liberators"))
