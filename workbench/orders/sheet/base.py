"""What every order declares."""

from typing import ClassVar, Self

from msgspec import Struct

from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.orders.terms.roster import Roster


class BaseOrder(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class SideOrder(BaseOrder, frozen=True):
    """An order to the side, which begins with a verb."""

    verbs: ClassVar[tuple[str, ...]]

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Self | None:
        """Reads what follows the verb. None leaves it to another order with the same verb."""
        return cls()

    def words(self) -> str:
        return self.verbs[0]

    def foretell(self, roster: Roster, repeats: int) -> None:
        """Tells the roster of the fleets and ships that it will make, so that other lines may name them."""
