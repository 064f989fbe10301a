"""Weeks, months and years (rule 1.2)."""

MONTHS = (
    "Eju", "Jjuar", "Yylun", "Yan", "Yan C-Bin", "Ur", "Ix", "Imix",
    "Xul", "Ahai", "Kankin", "Morda-Gorgon", "Xicucalo", "Zapakankil", "Okukelona", "Doom",
)  # fmt: skip
WEEKS_IN_MONTH = 4
FIRST_YEAR = 17_041
USUAL_WEEKS = 8
"""In a mailing, unless the referee announces otherwise."""


def game_date(week: int) -> str:
    """Week 1 is the `1st week of Eju, 17,041`."""
    months, week_of_month = divmod(week - 1, WEEKS_IN_MONTH)
    years, month = divmod(months, len(MONTHS))
    return f"{('1st', '2nd', '3rd', '4th')[week_of_month]} week of {MONTHS[month]}, {FIRST_YEAR + years:,}"
