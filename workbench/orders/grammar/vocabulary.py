"""The words with which orders and their clauses begin."""

HEADER_KEYS = ("campaign", "side", "mailing", "password", "dice")
NOTE_KEYS = ("referee", "press")
SIDE_VERBS = ("build", "buy", "land", "every", "form", "rename", "pay", "if", "scuttle", "concede", "cancel")
TASK_VERBS = (
    "go", "goto", "return", "move", "explore", "colonise", "load", "unload", "give", "land", "wait",
    "repair", "stop", "join", "follow", "tow", "pay", "intercept", "patrol", "repeat",
)  # fmt: skip
STANDING_VERBS = ("on", "in", "never")
GUIDELINE_VERBS = (
    "keep", "close", "flee", "hold", "guard", "escort", "guns", "target", "capture", "destroy",
    "beams", "withdraw", "lay", "clear",
)  # fmt: skip
PLOT_VERBS = ("plot", "fire", "swing", "leave", "take", "stay", "cast", "release")
CLAUSE_VERBS = frozenset(TASK_VERBS + STANDING_VERBS + GUIDELINE_VERBS + PLOT_VERBS)

AFTER_NAME = frozenset(
    ["", ";", ",", ".", ":", ")", "and", "or", "then", "else", "otherwise", "is", "has", "to", "via", "as",
     "when"]
)  # fmt: skip
"""What may follow the name of a star or fleet, and so shows where a mistyped one ends."""
