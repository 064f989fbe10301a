"""The turn's rolls, each of which the referee may overwrite with a real die."""

from collections.abc import Callable
from functools import partial

from workbench.rules.dice import read_faces
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.state import DeskState
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown


class DiceEditor:
    """Each die that is given goes to the roll shown, and the next roll comes up."""

    def __init__(self, controls: Controls, state: Callable[[], DeskState]) -> None:
        self._state = state
        self._label: str | None = None
        self.roll = controls.menu("Roll", lambda label: setattr(self, "_label", label))
        self.faces = [
            controls.button(str(face), partial(self._give, [face]), f"A real die showed {face}").add_class(
                "sc-face"
            )
            for face in range(1, 7)
        ]
        self.restore = controls.button("Computer's", self._restore, "Use the computer's die for this roll")
        self.typed = controls.entry("Dice", lambda text: self._give(read_faces(text)), "or type: 4 2 6")
        self.wanted = controls.tick("Real dice", lambda on: controls.panel.remember(real_dice=on))
        self.wanted.tooltip, self._panel = "Replace the computer's rolls with your own", controls.panel
        rows = look.row(self.roll), look.row(*self.faces), look.row(self.typed, self.restore)
        self._rolls = look.column(*rows, flex="none")
        self.widget = look.column(self.wanted, self._rolls, flex="none")

    def draw(self) -> None:
        state = self._state()
        draft = state.draft if state.is_refereed else None
        dice = forecast.dice(draft, state.viewer, state.phase) if draft else []
        offer(self.roll, [(die.caption, die.label) for die in dice], self._label)
        self.restore.disabled = not (draft and self.roll.value in draft.ruling.dice)
        self.wanted.value = bool(self._panel.place.get("real_dice"))
        shown(self.widget, dice)
        shown(self._rolls, self.wanted.value)

    def _give(self, faces: list[int]) -> None:
        self._label = self._state().overwrite(self.roll.value, faces) or self.roll.value

    def _restore(self) -> None:
        if draft := self._state().draft:
            draft.restore(self.roll.value)
