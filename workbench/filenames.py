"""Names for files and folders, made from what users type, that are safe on any disk."""

import re
from itertools import count
from pathlib import Path

from workbench.errors import Illegal

LONGEST = 60
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
"""Names that Windows does not allow."""


def file_stem(name: str, otherwise: str = "") -> str:
    """The name's letters and digits, joined by hyphens. One with neither is `otherwise`, or is refused."""
    stem = "-".join(re.findall(r"\w+", name.lower()))[:LONGEST].strip("-") or otherwise
    if not stem:
        raise Illegal("Give it a name with a letter or a digit in it.")
    return f"{stem}-2" if _RESERVED.fullmatch(stem) else stem


def free_path(path: Path, content: bytes | None = None) -> Path:
    """The path, or `NAME-2` and so on if it is taken. A file that holds just `content` is as good as free."""
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(p for p in paths if not p.exists() or (p.is_file() and content == p.read_bytes()))
