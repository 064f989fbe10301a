"""Megatons, kept as whole quarters (rule 1.3)."""

from fractions import Fraction

from workbench.errors import Illegal

Quarters = int

MT: Quarters = 4
OPENING_STOCK: Quarters = 700 * MT


def quarters(megatons: float | str) -> Quarters:
    try:
        amount = Fraction(megatons) * MT
    except (ValueError, OverflowError, ZeroDivisionError):
        raise Illegal(f"{megatons} is not a number of MT.") from None
    if amount.denominator != 1:
        raise Illegal(f"{megatons} MT is not a whole number of quarters (rule 1.3).")
    return int(amount)


def megatons(amount: Quarters) -> int | float:
    """The amount as a number of MT, for tables and files. A float holds quarters exactly."""
    return amount // MT if amount % MT == 0 else amount / MT


def mt_text(amount: Quarters) -> str:
    """The amount as it is printed: `174¾ MT`."""
    whole, part = divmod(abs(amount), MT)
    digits = f"{whole:,}" if whole or not part else ""
    return f"{'-' if amount < 0 else ''}{digits}{('', '¼', '½', '¾')[part]} MT"
