"""A number with its noun, as logs, reports and panels all say it."""


def counted(count: int, noun: str) -> str:
    """`1 gun`, `1,200 guns`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
