"""The postmaster of a work folder, which goes on in the kernel while the referee visits other pages."""

import threading
from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import ClassVar

from workbench.errors import Illegal, Refusal
from workbench.referee.campaign import Campaign
from workbench.referee.postmaster.rounds import USUAL_PAUSE, Postmaster, RoundEntry
from workbench.ui.framework.folder import WorkFolder

_LINES_KEPT = 100


class RunningPostmaster:
    _of_folder: ClassVar[dict[Path, "RunningPostmaster"]] = {}

    def __init__(self, folder: WorkFolder) -> None:
        self._folder = folder
        self._stop: threading.Event | None = None
        self.log: deque[tuple[datetime, RoundEntry]] = deque(maxlen=_LINES_KEPT)

    @classmethod
    def of(cls, folder: WorkFolder) -> "RunningPostmaster":
        return cls._of_folder.setdefault(folder.path, cls(folder))

    @property
    def is_running(self) -> bool:
        return self._stop is not None

    def for_all(self, current: Campaign, password: str | None) -> Postmaster:
        """For each campaign in the work folder that has a mailbox, since they may share one."""
        if current.post.mailbox is None:
            raise Illegal("The postmaster needs the server that keeps your mail. Give it under Settings.")
        folders = [current.folder]
        for folder in self._folder.campaigns():
            with suppress(Refusal):
                folders += [folder] if Campaign.open(folder).post.mailbox else []
        postmaster = Postmaster(*folders, password=password)
        postmaster.check()
        return postmaster

    def round(self, postmaster: Postmaster) -> list[RoundEntry]:
        entries = postmaster.round()
        for entry in entries:
            self._note(entry)
        return entries

    def start(self, postmaster: Postmaster) -> None:
        """Its first round comes after the usual pause, since the page has just made one."""
        self.stop()
        stop = self._stop = threading.Event()

        def work() -> None:
            stop.wait(USUAL_PAUSE)
            postmaster.run(self._note, stop=stop)

        threading.Thread(target=work, daemon=True).start()

    def stop(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop = None

    def _note(self, entry: RoundEntry) -> None:
        self.log.appendleft((datetime.now(), entry))
