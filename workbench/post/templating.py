"""The Jinja templates of the web pages. Every value is escaped, and a missing one is an error."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def asset(package: str, name: str) -> Markup:
    """A style sheet or script in the package's `templates` folder, to stand in a page as it is."""
    return Markup(files(package).joinpath("templates", name).read_text(encoding="utf-8"))


@cache
def templates(package: str) -> Environment:
    """Those in the package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
