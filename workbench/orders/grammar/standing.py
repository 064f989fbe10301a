"""The standing orders: what a fleet does on meeting (rule 8.3), about ransoms (7.4) and in battle (9.7)."""

from workbench.orders.combat import Guidelines
from workbench.orders.conditions.reader import ConditionReader
from workbench.orders.grammar.guidelines import guidelines_words
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase

OPTIONS = {option.value: option for option in sorted(Option, key=len, reverse=True)}
RANSOMS = {
    "never pay ransoms": False, "never pay ransom": False, "pay no ransoms": False, "pay no ransom": False,
    "pay ransoms": True,
}  # fmt: skip
STANDING_SPELLINGS = ("on meeting", "in battle", "pay ransoms", "never pay ransoms")
STANDING_VERBS = tuple(words.split()[0] for words in STANDING_SPELLINGS)


def on_meeting(phrase: Phrase, names: Names) -> OnMeeting:
    phrase.take(",", ":")
    option = _option(phrase, names)
    if not phrase.take("if", ", if"):
        return OnMeeting(option)
    condition = ConditionReader(phrase, names, on_meeting=True).read()
    has_else = phrase.take("else", "otherwise", ", else", ", otherwise", "; else", "; otherwise")
    return OnMeeting(option, condition, _option(phrase, names) if has_else else None)


def _option(phrase: Phrase, names: Names) -> Option:
    option = phrase.choose(OPTIONS, "retreat, stand, attack, shadow, pursue or intercept")
    if option is Option.ATTACK and phrase.sees("and") and phrase.peek(1) not in names.clause_verbs:
        phrase.index += 1
        raise phrase.wanted('"shadow" or "pursue"', ["shadow", "pursue"])
    return option


def standing_words(standing: Standing) -> str:
    clauses = []
    if meeting := standing.on_meeting:
        words = f"on meeting {meeting.option}"
        if meeting.condition:
            words += f" if {meeting.condition.words()}"
            words += f", else {meeting.otherwise}" if meeting.otherwise else ""
        clauses.append(words)
    if standing.pay_ransoms is not None:
        clauses.append("pay ransoms" if standing.pay_ransoms else "never pay ransoms")
    guidelines = [
        *["defaults"] * standing.fresh_guidelines,
        *guidelines_words(standing.guidelines or Guidelines()),
    ]
    if guidelines:
        clauses.append(f"in battle {', '.join(guidelines)}")
    return "; ".join(clauses)
