"""A table on the pages of a PDF. A long, narrow one is set in parts abreast."""

from collections.abc import Sequence
from itertools import zip_longest
from math import sqrt

from workbench.post.drawing.colours import INK
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width
from workbench.post.report.outline import Table, shared_widths
from workbench.post.report.typesetting import LEADING, RULE, TINT, Line, Pages, broken

_PAD = 3.0
_GAP = 14
_FEWEST_ABREAST = 4
"""Rows to a part."""
_SQUEEZE = 1.3
"""How much wider than the page the parts may want to be. Their longest cells then take two lines."""


def print_table(pages: Pages, table: Table, size: float, accent: str) -> None:
    wanted = [_widest(table, column, size) for column in range(len(table.columns))]
    parts = int((pages.width * _SQUEEZE + _GAP) // (sum(wanted) + _GAP))
    parts = 1 if table.wordy else max(1, min(parts, len(table.rows) // _FEWEST_ABREAST, 3))
    room = (pages.width + _GAP) / parts - _GAP
    widths = _fitted(table, wanted, room)
    if parts == 1:
        _TablePrinter(pages, table, widths, size, accent).print(table.rows)
        return
    printer, rows = _TablePrinter(pages, table, widths, size, accent), table.rows
    while rows:
        pages.need(min(len(rows) / parts + 2, 8) * size * LEADING + 6)
        rows = printer.print_abreast(rows, parts, room + _GAP)
        if rows:
            pages.turn()


def _widest(table: Table, column: int, size: float) -> float:
    font = BOLD if table.wordy and not column else REGULAR
    lines = {line for row in table.full_rows for line in row[column].split("\n")}
    widths = (text_width(line, size, font) for line in lines)
    return max([text_width(table.columns[column], size, BOLD), *widths]) + 2 * _PAD


def _fitted(table: Table, wanted: list[float], room: float) -> list[float]:
    if table.wordy and sum(wanted) > room:
        wanted = _shared_by_bulk(table, wanted, room)
    widths = shared_widths(wanted, room)
    filled = room if len(widths) > 3 or table.wordy else min(room, sum(widths) * 1.3)
    return [width * filled / sum(widths) for width in widths]


def _shared_by_bulk(table: Table, wanted: list[float], room: float) -> list[float]:
    """Narrow columns get all that they want. The wide ones share the rest by how much they hold."""
    widths = shared_widths(wanted, room)
    wide = [column for column, width in enumerate(widths) if width < wanted[column]]
    bulk = {column: sqrt(1 + sum(len(row[column]) for row in table.full_rows)) for column in wide}
    share = sum(widths[column] for column in wide) / sum(bulk.values())
    return [bulk[column] * share if column in bulk else width for column, width in enumerate(widths)]


class _TablePrinter:
    def __init__(self, pages: Pages, table: Table, widths: list[float], size: float, accent: str) -> None:
        self._pages, self._table, self._widths, self._size, self._accent = pages, table, widths, size, accent
        self._left, self._leading = 0.0, size * LEADING

    def print(self, rows: Sequence[tuple[str, ...]]) -> None:
        """Any row may run over a page, since one fleet can fill several."""
        pages = self._pages
        pages.need(min(len(rows) + 1, 5) * (self._leading + 2))
        self._head()
        for index, row in enumerate(rows):
            lines = self._lines(row)
            for number, parts in enumerate(lines):
                kept = 1 if number else min(len(lines), 8) + 2 * (len(row) == 1)
                if not pages.fits(kept * self._leading + 4):
                    pages.turn()
                    self._head()
                self._line(parts, index % 2 == 1, number == len(lines) - 1)
        self._foot()

    def print_abreast(self, rows: list[tuple[str, ...]], parts: int, step: float) -> list[tuple[str, ...]]:
        """As many as this page takes, in parts of about one height. Gives the rows that are left."""
        pages, top, feet = self._pages, self._pages.y, []
        for part in range(parts):
            pages.y, self._left, count = top, part * step, -(-len(rows) // (parts - part))
            if not rows:
                break
            self._head()
            done, count = 0, count - (len(rows[count - 1]) == 1 and count > 1)
            for done, lines in enumerate(map(self._lines, rows[:count]), 1):
                if done > 1 and not pages.fits(len(lines) * self._leading + 1):
                    done -= 1
                    break
                for number, cells in enumerate(lines):
                    self._line(cells, done % 2 == 0, number == len(lines) - 1)
            self._foot()
            rows = rows[done:]
            feet.append(pages.y)
        pages.y = min(feet)
        return rows

    def _lines(self, row: tuple[str, ...]) -> list[tuple[Line, ...]]:
        if len(row) == 1:
            return [(line,) for line in broken(("", row[0]), self._size, sum(self._widths) - 2 * _PAD)]
        cells = [
            broken(("", cell) if self._table.wordy and not column else (cell,), self._size, width - 2 * _PAD)
            for column, (cell, width) in enumerate(zip(row, self._widths, strict=True))
        ]
        return list(zip_longest(*cells, fillvalue=[]))

    def _head(self) -> None:
        self._line([[(title, BOLD)] for title in self._table.columns], shaded=False, last=True)
        self._pages.shade(self._left, sum(self._widths), 0.7, INK)
        self._pages.y -= 0.7

    def _foot(self) -> None:
        self._pages.shade(self._left, sum(self._widths), 0.5, RULE)
        self._pages.y -= 3

    def _line(self, cells: Sequence[Line], shaded: bool, last: bool) -> None:
        pages, x, height = self._pages, self._left, self._leading + (0.6 if last else 0)
        if len(cells) == 1:
            pages.y -= 2 * last
            pages.write(cells[0], x + _PAD, self._size, self._accent)
            pages.y -= height
            return
        if shaded:
            pages.shade(x, sum(self._widths), height + (0 if last else 0.4), TINT)
        for title, line, width in zip(self._table.columns, cells, self._widths, strict=True):
            indent = _PAD
            if title in self._table.numeric:
                indent = width - _PAD - sum(text_width(text, self._size, font) for text, font in line)
            pages.write(line, x + indent, self._size)
            x += width
        pages.y -= height
