"""One kernel for all the pages, started with the server, so that no visit waits for a start or an import."""

import asyncio
from typing import Any

from jupyter_server.services.sessions.sessionmanager import KernelName, ModelName, SessionManager

from workbench.ui.framework import PAGES

PAGE_NOTEBOOKS = [f"{page}.ipynb" for page in PAGES]
_AT_THE_START = "from workbench.ui.lab.preloading import preload; preload()"


class PageSessions(SessionManager):
    """Any other notebook gets a kernel of its own, as usual."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)  # type: ignore[no-untyped-call]
        self._kernel: str | None = None
        self._starting = asyncio.Lock()

    async def page_kernel(self) -> str:
        async with self._starting:
            if self._kernel is None or self._kernel not in self.kernel_manager:
                self._kernel = await self.kernel_manager.start_kernel(
                    path="", extra_arguments=[f"--IPKernelApp.exec_lines={_AT_THE_START}"]
                )
            return str(self._kernel)

    async def open_pages(self) -> None:
        """Lab joins a session that is there already, where making one takes it four more requests."""
        for notebook in PAGE_NOTEBOOKS:
            await self.create_session(notebook, ModelName(notebook), "notebook")

    async def create_session(
        self,
        path: str | None = None,
        name: ModelName | None = None,
        type: str | None = None,
        kernel_name: KernelName | None = None,
        kernel_id: str | None = None,
    ) -> dict[str, Any]:
        # Lab opens a session under a made-up file name in the right folder, and renames it afterwards.
        if name in PAGE_NOTEBOOKS and "/" not in (path or ""):
            kernel_id = await self.page_kernel()
        return await super().create_session(path, name, type, kernel_name, kernel_id)

    async def delete_session(self, session_id: str) -> None:
        """Shutting one page down leaves the kernel to the others."""
        session = await self.get_session(session_id=session_id)  # type: ignore[no-untyped-call]
        if session["kernel"]["id"] == self._kernel:
            self.cursor.execute("DELETE FROM session WHERE session_id=?", (session_id,))
        else:
            await super().delete_session(session_id)  # type: ignore[no-untyped-call]
