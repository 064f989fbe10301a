"""All that one side's orders may name."""

from workbench.orders.gazetteer import Gazetteer
from workbench.orders.keywords import ELSE
from workbench.orders.terms.chart import Chart
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster

_BEFORE_ELSE = tuple(f"{mark}{word}" for mark in ("", ", ", "; ", ". ", "or ", ", or ") for word in ELSE)


class Names:
    def __init__(
        self, gazetteer: Gazetteer, clause_verbs: frozenset[str], side_verbs: tuple[str, ...]
    ) -> None:
        self.clause_verbs = clause_verbs
        """The words that begin a new clause, and so end a list."""
        self.side_verbs = side_verbs
        self.chart = Chart(gazetteer, clause_verbs)
        self.roster = Roster(gazetteer)
        self.game = gazetteer.game
        self.week = gazetteer.week
        """The week of the order being read, from which the next date of a name is counted."""

    def sees_order(self, phrase: Phrase, ahead: int = 0) -> bool:
        """Whether a whole order begins there, and not only a clause for ships already named."""
        verb, second = phrase.peek(ahead), phrase.peek(ahead + 1)
        words: list[str] = []
        while (word := phrase.peek(ahead + len(words))) not in ("", ";", ":", *ELSE):
            words.append(word)
        if word == ":" and not phrase.sees("on meeting", "in battle", ahead=ahead):
            return True
        if verb == "land":
            return "at" in words
        if verb == "pay":
            return "android" in words
        return verb in self.side_verbs and (verb != "scuttle" or second not in ("", ";", "."))

    def sees_else(self, phrase: Phrase) -> str | None:
        return phrase.sees(*_BEFORE_ELSE)

    def take_else(self, phrase: Phrase, of_clause: bool = False) -> bool:
        """The `else` of a clause leaves a whole order to the `if` that the line began with."""
        wording = self.sees_else(phrase)
        if not wording:
            return False
        ahead = wording.count(" ") + 1
        ahead += phrase.peek(ahead) in (",", ":")
        if of_clause and phrase.open_ifs and self.sees_order(phrase, ahead):
            return False
        phrase.index += ahead
        return True
