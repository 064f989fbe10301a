"""The words with which orders and their clauses begin, gathered from where each is declared."""

from typing import Any, get_args

from workbench.orders.grammar.guidelines import GUIDELINE_VERBS
from workbench.orders.grammar.plots import PLOT_VERBS
from workbench.orders.grammar.standing import STANDING_VERBS
from workbench.orders.keywords import HEADER_KEYS as HEADER_KEYS
from workbench.orders.keywords import NOTE_KEYS as NOTE_KEYS
from workbench.orders.sheet import ToSide
from workbench.orders.tasks import Task


def _by_verb(union: object) -> dict[str, list[Any]]:
    """The records that each verb may begin, in the order in which they are tried."""
    records: dict[str, list[Any]] = {}
    for record in get_args(union):
        for verb in record.verbs:
            records.setdefault(verb, []).insert(0, record)
    return records


TASKS: dict[str, list[type[Task]]] = _by_verb(Task)
SIDE_ORDERS: dict[str, list[type[ToSide]]] = _by_verb(ToSide)
SIDE_VERBS = (*SIDE_ORDERS, "every", "if")
CLAUSE_VERBS = frozenset(
    (*TASKS, "afterwards", "carry", "resume", "skip", *STANDING_VERBS, *GUIDELINE_VERBS, *PLOT_VERBS)
)
