"""A crowded corner of the chart and seeded orders for it, so that every rule soon meets every other."""

import random

from tests.campaign.scenario import PHROG, TODE, fleet, ship, star, zone
from workbench.orders.parser import parse

TYPES = [
    "Spy",
    "Moa",
    "Scout",
    "Shark",
    "Baron",
    "Yankee",
    "Grabber",
    "Pope",
    "Cargo Ship",
    "Super Cargo Ship",
]
OPTIONS = [
    "retreat",
    "stand",
    "attack",
    "attack and pursue",
    "attack and shadow",
    "shadow",
    "pursue",
    "intercept",
]
GUIDELINES = [
    "close",
    "flee",
    "capture",
    "beams swing",
    "withdraw at 60%",
    "land 2 GU",
    "lay offal",
    "defaults",
]


def arena(seed, sides=(PHROG, TODE)):
    """`sides` says who has the western home and who the eastern."""
    chance = random.Random(seed)
    entries = [
        star((2, 2), sides[0]),
        star((9, 3), sides[1]),
        star((5, 6), "Tadpole"),
        star((3, 4), "Rana", owner=sides[0], gu=1),
        star((7, 2), owner=sides[1], gu=2),
        star((6, 2)),
        star((5, 3)),
        star((10, 9), "Pirate"),
        star((8, 8), "Skull"),
        zone("domain", (8, 7, 11, 10)),
        zone("asteroids", (4, 1, 4, 2)),
        zone("grabber", (6, 4, 7, 4)),
        zone("nebula", (2, 6, 3, 7)),
        fleet("Pirate", "Guard", "Alpha", "Scout", at=(10, 9)),
    ]
    for side, home in zip(sides, [(2, 2), (9, 3)], strict=True):
        entries.append(fleet(side, "Hold", ship("Super Transport", gu=4, sgu=1), "Moa", at=home))
        entries.append(fleet(side, "Wreck", ship("Tango", speed=0, factor=1), at=(5, home[1])))
        entries += [fleet(side, name, *chance.choices(TYPES, k=2), at=home) for name in ("Van", "Rear")]
    return entries


def orders_for(view, seed):
    """Lines that pass the check. They depend on the view and the seed, not on the side's name."""
    chance = random.Random(seed)
    lines = []
    for _ in range(chance.randint(2, 9)):
        lines += [f"week {view.week + chance.choice([0, 0, 0, 1, 2, 5])}:", _order(view, chance)]
    while errors := parse("\n".join(lines), view.gazetteer()).errors:
        bad = {error.line for error in errors}
        lines = [line for number, line in enumerate(lines, 1) if number not in bad]
    return "\n".join(lines)


def _order(view, chance):
    pick, count = chance.choice, chance.randint(1, 4)
    numbers = [ship.number for fleet in view.fleets for ship in fleet.ships] or [1]

    def name():
        return pick([fleet.name for fleet in view.fleets] + ["Van", "Tadpole"])

    def sun():
        return f"star {pick(view.stars).number}"

    def place():
        return pick([sun(), sun(), f"({chance.randint(1, 10)},{chance.randint(1, 9)})"])

    def task():
        cargo = pick(["GU", "GU", "GU", "SGU", "Repair Dock"])
        return pick(
            [
                f"go to {place()}",
                f"go to {place()}",
                f"go to {sun()}; land {count} GU",
                f"go to {sun()}; land enough GU",
                f"patrol {place()}, {place()}",
                f"colonise {sun()}, {sun()}",
                "colonise nearest 2",
                "explore nearest 2",
                f"move {pick('NESW')}{count} NE",
                "go home; load full; repair",
                f"load 1 {cargo}",
                f"land 1 {cargo}",
                "unload",
                f"give 1 GU to {name()}",
                f"join {name()}",
                f"follow {name()}",
                f"tow #{pick(numbers)}",
                f"pay ransom for {name()}",
                "intercept",
                "wait 1",
            ]
        )

    who = pick([name(), name(), name(), f"#{pick(numbers)}", f"each {name()}", "all"])
    tasks = f"{who}: {'; '.join(task() for _ in range(chance.randint(1, 3)))}{pick(['', '', '; repeat'])}"
    build = f"build {count % 2 + 1} {pick(TYPES)} as {name()}"
    return pick(
        [
            tasks,
            tasks,
            tasks,
            tasks,
            tasks,
            tasks,
            build,
            build,
            f"{who}: on meeting {pick(OPTIONS)}",
            f"{who}: on meeting {pick(OPTIONS)} if outnumbered, else {pick(OPTIONS)}",
            f"{who}: in battle {pick(GUIDELINES)}",
            f"{who}: plot {pick('NESW')}{2 * count}",
            f"{who}: leave {pick('NESW')}",
            f"form {name()} from #{pick(numbers)}, #{pick(numbers)}",
            f"rename {name()} to {pick(['Van', 'Other'])}",
            f"scuttle #{pick(numbers)}",
            f"land {count} GU at {view.home.name}",
            f"every 3 weeks {pick([build, tasks])}",
            f"if enemy seen then {tasks}",
            f"if {name()} is in battle then {build}",
            f"{who}: never pay ransoms",
        ]
    )
