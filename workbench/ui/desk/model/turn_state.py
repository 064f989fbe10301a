"""One turn of a campaign's battle on the desk."""

from collections.abc import Sequence

from workbench.intel.battles import TurnRecord
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import TurnDraft


class TurnState(DeskState):
    def __init__(self, draft: TurnDraft, earlier: Sequence[TurnRecord] = ()) -> None:
        super().__init__(draft.start, draft)
        self.turn = draft
        self._earlier = earlier

    @property
    def earlier(self) -> Sequence[TurnRecord]:
        return [record for record in self._earlier if record.before.viewer is self.viewer]
