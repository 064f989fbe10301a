"""The version of the rules. It is raised on purpose, whenever the same orders and dice would end otherwise.

The recorded wars of `tests/replay` fail on a changed result until it is.
"""

RULES_VERSION = 1

CHANGES: dict[int, tuple[str, ...]] = {}
"""What each version after the first changed, in the players' words."""


def changes_since(version: int) -> list[str]:
    return [change for later, changes in CHANGES.items() if later > version for change in changes]
