"""What the side can pay, at which yard and in which week (rules 5.1, 5.2)."""

from collections import Counter, defaultdict

from workbench.intel.view import PlayerView
from workbench.rules.money import Quarters
from workbench.space.squares import Square


class Budget:
    """Keeps the bills already run up, so that no order is written that cannot be paid.

    It counts on only half of the income to come, since stars may be lost and fleets may arrive early.
    """

    def __init__(self, view: PlayerView) -> None:
        own = [star for star in view.stars if star.owner is view.side]
        yards = [star for star in own if star.is_yard]
        self._stocks = {stock.yard.at: stock.amount for stock in view.stocks if stock.yard}
        self._pool = sum(stock.amount for stock in view.stocks if not stock.yard)
        self._homes = {star.at for star in yards if star.kind and star.kind.is_home}
        self._yields = {star.at: 0 if star.debt else (star.production or 0) // 2 for star in yards}
        self._pool_yield = (
            sum(s.production or 0 for s in own if s.at not in self._yields and not s.group) // 2
        )
        self._bills: dict[int, Counter[Square]] = defaultdict(Counter)
        self._opening = self._pool + sum(self._stocks.values())

    @property
    def left(self) -> Quarters:
        """In all yards together, after this week's bills."""
        return self._opening - self._bills[0].total()

    def affords(self, yard: Square, price: Quarters, week: int = 0) -> bool:
        """`week` counts from 0, the first of the mailing."""
        self._bills[week][yard] += price
        solvent = self._is_solvent()
        self._bills[week][yard] -= price
        return solvent

    def spend(self, yard: Square, price: Quarters, week: int = 0) -> bool:
        if paid := self.affords(yard, price, week):
            self._bills[week][yard] += price
        return paid

    def _is_solvent(self) -> bool:
        spent: Counter[Square] = Counter()
        from_pool = 0
        for week in sorted(self._bills):
            for yard, bill in self._bills[week].items():
                stock = self._stocks.get(yard, 0) + week * self._yields.get(yard, 0) - spent[yard]
                if bill > stock and yard not in self._homes:
                    return False
                spent[yard] += min(bill, stock)
                from_pool += max(0, bill - stock)
            if from_pool > self._pool + week * self._pool_yield:
                return False
        return True
