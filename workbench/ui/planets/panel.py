"""The planets panel: deal a star its system from the deck or from real cards, and keep it (rules 3)."""

import math
from functools import partial

import ipywidgets
from markupsafe import Markup

from workbench.galaxy.cards import JOKER, RANKS
from workbench.space.squares import Square, square_text
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel
from workbench.ui.planets.dealing import Dealing
from workbench.ui.planets.system_board import SystemBoard, cards_html

_NEAR = 1.5
"""How many squares from a planet a click may fall."""


class PlanetsPanel(Panel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("planets", "Planets", folder)
        self.controls = Controls(self, self._draw)
        self.guard(self._open)()

    def _open(self) -> None:
        campaign = self.folder.campaign()
        self.dealing = Dealing(self.folder, campaign)
        self._cards_shown: tuple[Square | None, str] | None = None
        self.board = SystemBoard(self)
        self.board.widget.on_tap(self.controls.act(self.choose_value))
        self.show(look.fill(self.board.widget, self._build()))
        self.retitle(campaign.name if campaign else "No campaign yet")
        self.controls.redraw()

    def choose_value(self, x: float, y: float) -> None:
        """A click on a planet gives it the star's value (rule 3.4)."""
        system = self.dealing.system
        gaps = [math.dist(at, (x, y)) for at in (system.planets if system else ())]
        if gaps and min(gaps) < _NEAR:
            self.dealing.choose_value(gaps.index(min(gaps)) + 1)

    def catch_up(self) -> None:
        self.open_again_if_behind(self.dealing.campaign if hasattr(self, "dealing") else None)

    def reload(self) -> None:
        self.dealing = Dealing(self.folder, self.folder.campaign())
        self.controls.redraw()

    def _ask_to_keep(self) -> None:
        def keep() -> None:
            self.dealing.keep()
            self.say(f"Kept with {self.dealing.label} for good.", "done")

        self.dealing.check_can_keep()
        self.confirm(
            f"Keep this system with {self.dealing.label} for good?", self.controls.act(keep), "Keep it"
        )

    def _draw(self) -> None:
        dealing = self.dealing
        system, spread, kept = dealing.system, dealing.spread, dealing.kept is not None
        value = system.value if system else None
        self.board.show(system.planets if system else spread.planets, value)
        self._cards.value = cards_html(spread, value)
        offer(self.star, self._stars(), dealing.at)
        # Only when they change, so that cards which were refused stay there to be mended.
        if self._cards_shown != (cards := (dealing.at, dealing.cards)):
            self._cards_shown, self.typed.value = cards, dealing.cards
        for control in self._dealing_controls:
            control.disabled = kept
        # Not until the cards are complete: the last of them may still be in the box, without Enter.
        self.keep.disabled = kept or not dealing.at
        planets = list(enumerate(system.planets if system else (), 1))
        holder = next((number for number, at in planets if at == value), None)
        offer(self.value, [(f"Planet {n} at {square_text(at)}", n) for n, at in planets], holder, not kept)
        shown(self.value, planets)
        self._left_over.value = look.note(
            Markup("<br>").join(
                ["Cards that you typed for stars which can no longer take them:", *dealing.left_over]
            )
        )
        shown(self._left_over_row, dealing.left_over)
        if not self.message:
            self.say(self._advice())

    def _advice(self) -> str:
        dealing, system = self.dealing, self.dealing.system
        if not system:
            return f"The next card is for {dealing.spread.wanted}."
        if not system.planets:
            return "No planets: the star itself holds its value."
        then = (
            "The system is kept for good." if dealing.kept else "Click another planet to give it the value."
        )
        number = system.planets.index(system.value) + 1
        return f"Planet {number} at {square_text(system.value)} holds the value. {then}"

    def _stars(self) -> list[tuple[str, Square | None]]:
        """Named stars come first, from A to Z."""
        choices: list[tuple[str, Square | None]] = [("None: a practice deal", None)]
        if campaign := self.dealing.campaign:
            for star in sorted(campaign.galaxy.stars, key=lambda star: (not star.name, star.name or "")):
                called = f"{campaign.galaxy.place(star.at).label} at {square_text(star.at)}"
                choices.append((f"{called}, has its planets" if star.system else called, star.at))
        return choices

    def _build(self) -> ipywidgets.Widget:
        c = self.controls
        self.star = c.menu("Star", lambda at: self.dealing.choose(at))
        typed = ipywidgets.Text(placeholder="3 K♥ 5 QS 2 7 7", description="Cards", continuous_update=False)
        typed.layout.flex = "1"
        self.typed = c.watch(typed, lambda cards: self.dealing.type_cards(cards))
        self.deck = c.button("Deal from the deck", lambda: self.dealing.deal())
        self.ranks = {rank: c.button(rank, partial(self._add_card, rank)) for rank in (*RANKS, JOKER)}
        self.take_back = c.button("Take back", lambda: self.dealing.take_back())
        clear = c.button("Clear", lambda: self.dealing.clear())
        self._dealing_controls = [self.deck, typed, *self.ranks.values(), self.take_back, clear]
        self.keep = c.button("Keep for good", self._ask_to_keep, primary=True)
        self.value = c.menu("★ Value", lambda planet: self.dealing.choose_value(planet), width="260px")
        self._cards = ipywidgets.HTML(layout={"flex": "1 1 0", "min_height": "0", "overflow": "auto"})
        self._left_over = ipywidgets.HTML()
        forget = c.button("Forget them", lambda: self.dealing.forget_left_over())
        self._left_over_row = look.row(self._left_over, forget)
        return look.column(
            look.row(self.star, self.deck, self.keep),
            self._left_over_row,
            look.heading("Or click or type real cards, as you draw them"),
            look.row(*self.ranks.values()).add_class("sc-wrap"),
            look.row(typed, self.take_back, clear),
            look.heading("On the table"),
            self.value,
            self._cards,
            flex="0 0 clamp(560px, 50%, 760px)",
            margin="0 6px 0 10px",
        )

    def _add_card(self, rank: str) -> None:
        self.dealing.add_card(rank)
