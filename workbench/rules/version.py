"""The version of the rules. It is raised on purpose, whenever the same orders and dice would end otherwise.

The recorded wars of `tests/replay` fail on a changed result until it is.
"""

RULES_VERSION = 5

CHANGES: dict[int, tuple[str, ...]] = {
    2: (
        "A faster fleet on pursue or shadow also follows an enemy who flees or leaves a battle (8.3).",
        "A battle no longer ends while a ship is gaining on its quarry. A side that lets one lapse may only "
        "shadow that enemy, and fleets with tasks get on with them (9.6).",
        "A ship chases only what it will soon reach, unless it is told to pursue, close, capture or chase. "
        "It does not leave its convoy, its landing or its star (9.7).",
        "A ship with no guideline keeps away when plainly outmatched. A shadower in battle keeps out of "
        "range, and fights back if it cannot (9.7).",
        "Ships with short guns keep level with the line, crippled ones keep out of range, hulks and prizes "
        "stay with their fleet, and a ship under fire keeps some defence unless you set its guns (9.7).",
        "A fleet under way, with no order to fight, goes round an enemy who enters very far off. An unarmed "
        "one with no order does not retreat from an unarmed enemy (8.3).",
        "A retreat keeps a fleet's waits. Merchants take cover with warships, keep out of battles, and leave "
        "a domain where they came in (8.3).",
        "Load full buys what you can afford, and build as many leaves the money for it (5.2).",
        "A carrier waits out of range until its escort has cleared the way, and a won landing is made even "
        "if the carrier was stopped. One that comes on under the enemy's guns waits a square off (6.1, 8.3).",
        "Capture closes to use the beams, and fires no more guns than are safe for the prize (10.5).",
        "Ships that a battle has left behind go on with their tasks, and a fleet that it has scattered "
        "gathers again (9.3).",
        "A ship surrenders after two weeks alone before the enemy: weeks with an escort do not count (8.4).",
        "A retreating fleet waits for its own yard to be clear, steers round a guard that it has fled, and "
        "does not run from a mere shadower. Turned back twice running, it gives up its goal (8.3).",
        "No ship enters the board from a gas cloud or any other impassable square (8.2).",
        "Routes keep out of the domain squares on your chart, unless they are bound there (7.2).",
        "Nearest plans compact trips, and a fleet passes over a stop that you know to be pointless (7.2).",
        "A ransom frees the fleet named first, then the payer's own ships, and a tug before its tow. A tug "
        "that loses its beams casts off at once (7.4, 7.5).",
        "A Repair Dock also mends ships at an unowned star (11).",
        "Holding several weaker ships is now the house rule several_holds. A campaign under way keeps it as "
        "it was: the holder needs more beams than they have together (10.5).",
    ),
    3: (
        "A ship with no guideline also keeps away from longer guns that would cripple it before it could "
        "answer. For a fight whatever the odds, write in battle close (9.7).",
        "An outmatched ship leaves at once if a faster enemy could shut it in, and flees by the way with "
        "least fire. The stronger side keeps its shots, and seizes beaten ships that are at hand (9.7).",
        "Captors that are making off sink what they will not fetch. A guard at its own star takes a stopped "
        "ship that it has held, and does not sink it (10.5).",
        "Ships that have left a battle do not go back to a part of their fleet that is with the enemy (8.3).",
    ),
    4: (
        "A captor with no part in the fight takes a prize that nobody guards, and goes first for those that "
        "could get away. With tasks, it gives a chase 12 turns at most unless it pursues, and fires on what "
        "it lets go (10.5).",
        "A squadron comes on in one line, and its light ships do not run ahead of its great ones. A guard "
        "keeps its shot at a raider who is drawing off, and ships that could be seized together "
        "scatter (9.7).",
        "A ship with no guideline does not begin a fight that one volley would make it give up (9.7).",
        "A hulk drops out of a battle only with its fleet's warships (9.3).",
    ),
    5: (
        "A carrier that no warship stays with does not wait before a faster enemy, and so surrender. Ships "
        "that flee part in time to leave (8.4, 9.4).",
        "A ship does not go under longer guns unless that brings it a shot sooner. It goes to the help of a "
        "friend who is held, and does not fear a third side that keeps away (9.7).",
        "Other ships add no guns to a captor's safe ones. Captors who must turn to a new fight sink a hulk "
        "that would get away (10.5).",
        "When one battle spreads onto the board of another, the ships there keep their squares (9.3).",
    ),
}
"""What each version after the first changed, in the players' words."""


def changes_since(version: int, until: int = RULES_VERSION) -> list[str]:
    return [change for later, changes in CHANGES.items() if version < later <= until for change in changes]
