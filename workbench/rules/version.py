"""The version of the rules. It is raised on purpose, whenever the same orders and dice would end otherwise.

The recorded wars of `tests/replay` fail on a changed result until it is.
"""

RULES_VERSION = 2

CHANGES: dict[int, tuple[str, ...]] = {
    2: ("Routes keep out of the domain squares on your chart, unless they are bound there (7.2).",),
}
"""What each version after the first changed, in the players' words."""


def changes_since(version: int) -> list[str]:
    return [change for later, changes in CHANGES.items() if later > version for change in changes]
