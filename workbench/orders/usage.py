"""The words of the language as data, for menus and completion.

In a pattern, a word in capitals is a blank to fill: see `BLANKS`.
"""

from enum import StrEnum
from typing import NamedTuple


class WordKind(StrEnum):
    """Where in a line the words can stand."""

    SIDE = "order to the side"
    SHIPS = "whom an order is for"
    TASK = "task"
    STARS = "stars"
    AREA = "area"
    STANDING = "standing order"
    OPTION = "option on meeting"
    GUIDELINE = "guideline"
    CONDITION = "condition"
    PLOT = "plot"


class Usage(NamedTuple):
    position: WordKind
    pattern: str
    meaning: str


BLANKS = {
    "N": "a number",
    "TYPE": "a ship type",
    "NAME": "a new name",
    "FLEET": "one of your fleets",
    "SHIP": "one of your ships, as #7",
    "CONTACT": "an enemy ship, as contact 4",
    "STAR": "a star",
    "PLACE": "a star or a square",
    "YARD": "a yard of yours",
    "SIZE": "a size category",
    "GROUP": "a side",
    "STEPS": "compass steps, as N3 NE2",
    "ORDER": "any order",
    "SHIPS": WordKind.SHIPS,
    "STARS": WordKind.STARS,
    "AREA": WordKind.AREA,
    "OPTION": WordKind.OPTION,
    "GUIDELINE": WordKind.GUIDELINE,
    "CONDITION": WordKind.CONDITION,
}

_PATTERNS = {
    WordKind.SIDE: {
        "build N TYPE as NAME": "At your major home",
        "build N TYPE at YARD as NAME": "At another yard",
        "build N TYPE when affordable": "Waits for the money",
        "build N TYPE first when affordable": "Saves up for it",
        "build as many TYPE as I can afford": "Spends what there is",
        "buy N GU at YARD": "Cargo to wait at a yard",
        "land N GU at YARD": "Guards a yard, with no ship",
        "form NAME from SHIPS": "Makes one fleet of ships in one square",
        "split FLEET into 2": "Deals its ships out to so many fleets",
        "rename FLEET to NAME": "Gives a fleet another name",
        "scuttle SHIPS": "Only out of contact with the enemy",
        "every N weeks ORDER": "Now, and again until it is cancelled",
        "if CONDITION then ORDER": "Read each week of the mailing until it holds",
        "if CONDITION then ORDER, else ORDER": "Read once",
        "when CONDITION then ORDER": "Stands over mailings until it holds",
        "cancel N": "Ends an order that stands",
        "pay Android stars to Android": "Where the Android group's numbered stars pay",
        "pay Android stars to pool": "Where the Android group's numbered stars pay",
        "week N:": "The lines below wait until that week",
        "no new orders": "Your fleets carry on",
        "concede": "Gives up the campaign",
    },
    WordKind.SHIPS: {
        "FLEET": "One fleet",
        "SHIP": "One ship",
        "each FLEET": "Every ship becomes a fleet of its own",
        "all": "Every fleet",
        "all merchants": "Ships by kind",
        "all unarmed ships": "Ships by kind",
        "all idle ships": "The fleets with no tasks",
        "all ships at PLACE": "Those that are there",
        "all ships except FLEET": "Every other fleet",
        "the TYPE of FLEET": "They leave the fleet",
        "N TYPE of FLEET": "They leave the fleet",
    },
    WordKind.TASK: {
        "go to PLACE": "By the cheapest way that you know",
        "go to PLACE via PLACE": "By way of another place",
        "go to fleet FLEET": "Until they are in one square",
        "go home": "To your major home",
        "go to nearest yard": "Your own, by route",
        "go to nearest dock": "Your own, by route",
        "explore STARS": "Passes through each",
        "colonise STARS": "Lands 1 GU at each that is unowned",
        "take STARS": "Lands the fewest GU that win each",
        "garrison STARS with N GU": "Brings each of yours up to so many",
        "load full": "At a yard of yours, loading buys the GU",
        "load N GU": "At a yard of yours, loading buys the GU",
        "unload N GU": "They wait there",
        "land N GU": "Landed GU are spent",
        "land enough GU": "The fewest that take the star",
        "give N GU to FLEET": "In the same square",
        "wait N": "Whole weeks",
        "wait until week N": "Goes on in that week",
        "wait until CONDITION": "Read each week",
        "wait for FLEET": "Until it is in the same square",
        "wait for FLEET until week N": "But no longer than that",
        "repair": "Waits until the fleet is whole",
        "join FLEET": "Becomes part of it",
        "follow FLEET": "Goes where it goes",
        "escort FLEET": "Sails with it, and guards it in battle",
        "tow SHIP": "A ship that cannot move",
        "pay ransom for FLEET": "Frees it from a grabber",
        "intercept CONTACT": "Makes for an enemy in sight",
        "move STEPS": "These very steps",
        "patrol PLACE, PLACE": "Goes round them until new tasks come",
        "afterwards go to PLACE": "Adds to the tasks that it has",
        "go to PLACE; carry on": "Then goes on with the tasks that it has",
        "skip PLACE": "Strikes it from the tasks that it has",
        "same as FLEET": "The tasks of that fleet",
        "repeat": "Starts the list again",
        "stop": "Drops the remaining tasks",
        "scuttle": "Sinks its ships",
    },
    WordKind.STARS: {
        "STAR": "This star",
        "nearest N": "The fleet chooses when the task begins",
        "nearest N named": "Named stars only",
        "nearest N AREA": "Only stars in that area",
        "nearest N but not STAR": "Any but that one",
    },
    WordKind.AREA: {
        "within N of PLACE": "By points, with nothing in the way",
        "in PLACE to PLACE": "A rectangle, by two corners",
        "north of PLACE": "Also south, east and west",
        "south of y=N": "Also north of y, and east or west of x",
    },
    WordKind.STANDING: {
        "on meeting OPTION": "What it does in the week after a meeting",
        "on meeting OPTION if CONDITION, else OPTION": "A choice made on the spot",
        "in battle GUIDELINE": "Adds to its guidelines",
        "in battle GUIDELINE if CONDITION, else GUIDELINE": "Read in each turn",
        "in battle usual move": "Drops only its guideline on how to move",
        "in battle defaults": "Drops its guidelines",
        "avoid AREA": "Routes keep out unless there is no other way",
        "avoid AREA until week N": "For a time",
        "stop avoiding AREA": "Drops one area",
        "avoid nothing": "Drops all that it avoids",
        "never pay ransoms": "Keeps its GU when a grabber holds a ship",
        "pay ransoms": "As it does unless told not to",
    },
    WordKind.OPTION: {
        "retreat": "Goes back one square",
        "retreat to nearest yard": "Drops its tasks and runs there",
        "retreat to PLACE": "Drops its tasks and runs there",
        "stand": "Stays, and fires only if fired on or held",
        "attack": "Fights if he stays",
        "attack and shadow": "Fights if he stays, and follows if he goes",
        "attack and pursue": "Fights if he stays, and forces a battle if he goes",
        "shadow": "If faster, follows him without fighting",
        "pursue": "If faster, follows him and forces a battle",
        "intercept": "Makes for an enemy in sight",
    },
    WordKind.GUIDELINE: {
        "close": "As near as it can get",
        "keep range N": "At that range",
        "keep range N to N": "At any range between the two",
        "flee": "Away from the enemy",
        "break off": "Stops fighting, and gets on with its tasks",
        "hold position": "Does not move",
        "guard the planet": "Stays by the value planet",
        "escort FLEET": "Stays between it and the enemy",
        "don't chase": "Lets a fleeing enemy go",
        "chase N": "Chases an enemy that it can catch within so many turns",
        "guns N%": "The share of its factor in guns",
        "target nearest": "Also weakest, largest or merchants",
        "target CONTACT": "That ship first",
        "capture": "Stops at a hulk, holds it and tows it",
        "destroy": "As it does unless told to capture",
        "beams swing": "Also hold or off",
        "withdraw at N%": "Of its factor left",
        "withdraw at N factors": "When no more are left",
        "never withdraw": "As it does unless told otherwise",
        "lay offal": "For a Defecation Ship",
        "clear offal": "For a Gulper",
        "land N GU": "On the value planet",
    },
    WordKind.CONDITION: {
        "STAR is ours": "Also enemy or unowned, as last seen",
        "STAR has more than N GU": "As last seen",
        "FLEET is at PLACE": "Where it is now",
        "FLEET is damaged": "Also in battle, lost or empty",
        "N MT at YARD": "At least so much",
        "enemy seen": "In any meeting or battle of yours",
        "enemy seen within N of PLACE": "In a meeting or battle near there",
        "outnumbered": "He has more ships there",
        "enemy is GROUP": "Whose ships they are",
        "enemy is unarmed": "By his size categories",
        "enemy is smaller": "By his size categories and yours",
        "enemy has SIZE or larger": "By his size categories",
        "enemy has N or more SIZE": "By his size categories",
        "CONTACT has fired": "In this battle",
        "CONTACT has stopped firing": "It has fired, but not in the last turn",
        "CONTACT is a hulk": "As far as you saw",
        "CONTACT is within N": "Its range on the board",
    },
    WordKind.PLOT: {
        "plot STEPS": "One ship's move in this week's turn",
        "plot none": "It does not move",
        "guns N": "The rest of its factor is defence",
        "fire N at CONTACT": "So many guns",
        "hold fire": "No guns",
        "hold CONTACT": "With tractor beams",
    },
}
USAGES = tuple(Usage(position, *row) for position, rows in _PATTERNS.items() for row in rows.items())
