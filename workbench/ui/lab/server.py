"""JupyterLab on a work folder: on loopback, behind a token, offline, and saving no secret."""

import asyncio
import os
import secrets
from pathlib import Path
from typing import Any

from bokeh.util.paths import static_path
from jinja2 import ChoiceLoader, DictLoader
from jinja2.utils import htmlsafe_json_dumps
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from tornado.web import StaticFileHandler
from tornado.websocket import WebSocketClosedError
from traitlets.config import Config

from workbench.files import MEGABYTE
from workbench.ui.framework import IN_LAB
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.lab.kernel import PAGE_NOTEBOOKS

_PAGE = Path(__file__).with_name("page")
_LARGEST_UPLOAD = 1024 * MEGABYTE
_HEAD = """
<script id="workbench-pages" type="application/json">{pages}</script>
<link rel="stylesheet" href="/workbench/page/lab.css">
<script src="/workbench/bokeh/bokeh.min.js"></script>
<script defer src="/workbench/page/lab.js"></script>
</head>"""


def launch(folder: WorkFolder, *, port: int, browser: bool) -> None:
    """Serves until the referee stops it."""
    os.environ[IN_LAB] = "1"
    first = "home.ipynb" if (folder.path / "home.ipynb").exists() else "galaxy.ipynb"
    config = _config(folder, f"/doc/tree/{first}", port, browser)
    # Given as arguments, these outrank anything in the user's own Jupyter settings.
    arguments = [
        f"--{app}.{name}={value}" for app, values in config.items() for name, value in values.items()
    ]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    server.contents_manager.register_pre_save_hook(strip_outputs)
    # A kernel that the user installed under the same name may lack the workbench.
    server.kernel_spec_manager.kernel_dirs = []
    _extend_page(server)
    # An upload is one message. Past Tornado's own 10 MB, a mail or a backup would cut off the kernel unheard.
    server.web_app.settings["websocket_max_message_size"] = _LARGEST_UPLOAD
    address = f"http://127.0.0.1:{server.port}/doc/tree/{first}?token={server.identity_provider.token}"
    greeting = f"The workbench is open on {folder.path} at\n\n    {address}\n\nPress Ctrl-C to stop."
    # The server begins to listen in the loop's first callback, so the address works once it is printed.
    server.io_loop.add_callback(print, greeting, flush=True)
    server.io_loop.add_callback(server.session_manager.open_pages)
    server.io_loop.add_callback(lambda: asyncio.get_running_loop().set_exception_handler(_report_fault))
    server.start()


def strip_outputs(model: dict[str, Any], **_: object) -> None:
    """Takes outputs and widget state out of a notebook as it is saved: either can hold the secret map."""
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook:
        return
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", ()):
        if cell.get("cell_type") == "code":
            cell.update(outputs=[], execution_count=None)


def _report_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """It is no fault that a page is left while the kernel is still writing to it."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def _config(folder: WorkFolder, first_page: str, port: int, browser: bool) -> Config:
    config = Config()
    config.IdentityProvider.token = f"t{secrets.token_hex(24)}"
    config.ServerApp.update(
        ip="127.0.0.1",
        port=port,
        base_url="/",
        root_dir=folder.path,
        open_browser=browser,
        allow_remote_access=False,
        allow_root=True,
        answer_yes=True,
        session_manager_class="workbench.ui.lab.kernel.PageSessions",
        terminals_enabled=False,
        log_level="ERROR",
    )
    config.LanguageServerManager.autodetect = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.MappingKernelManager.transport_encryption = "auto"
    config.LabApp.update(
        log_level="ERROR",
        default_url=first_page,
        open_browser=browser,
        expose_app_in_browser=True,
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
        app_settings_dir=_PAGE,
        user_settings_dir=folder.private / "settings",
        workspaces_dir=folder.private / "workspaces",
    )
    return config


def _extend_page(server: ServerApp) -> None:
    """Adds BokehJS and the script that runs the pages' notebooks to Lab's page."""
    templates = server.web_app.settings["lab_jinja2_env"]
    page = templates.loader.get_source(templates, "index.html")[0]
    head = _HEAD.format(pages=htmlsafe_json_dumps(PAGE_NOTEBOOKS))
    templates.loader = ChoiceLoader(
        [DictLoader({"index.html": page.replace("</head>", head)}), templates.loader]
    )
    server.web_app.settings["page_config_data"].update(buildAvailable=False, buildCheck=False)
    server.web_app.add_handlers(  # type: ignore[no-untyped-call]
        ".*$",
        [
            ("/workbench/page/(.*)", StaticFileHandler, {"path": _PAGE}),
            ("/workbench/bokeh/(.*)", StaticFileHandler, {"path": static_path() / "js"}),
        ],
    )
