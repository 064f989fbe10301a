"""An outline as plain text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from workbench.post.report.battles import step_lines
from workbench.post.report.outline import (
    BattleAccount,
    Block,
    Bullets,
    Example,
    Folded,
    Outline,
    Paragraph,
    Subheading,
    Table,
    Tone,
    Totals,
    shared_widths,
)

_WIDTH = 76
_WIDEST_TABLE = 88
_GAP = "  "


def outline_text(outline: Outline) -> str:
    lines = [f"{outline.title}: {outline.subtitle}", *wrapped(outline.dateline)]
    for section in outline.sections:
        lines += ["", "", section.title.upper(), "=" * len(section.title), *_blocks(section.blocks)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def wrapped(text: str, first: str = "", rest: str | None = None, width: int = _WIDTH) -> list[str]:
    """The text's lines, the first after one prefix and the rest after another."""
    rest = first if rest is None else rest
    lines: list[str] = []
    for line in text.splitlines():
        prefix = rest if lines else first
        if len(prefix + line) <= width:
            lines.append(prefix + line)
        else:
            lines += wrap(line, width, initial_indent=prefix, subsequent_indent=rest, break_on_hyphens=False)
    return lines


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for before, block in zip([None, *blocks], blocks, strict=False):
        if not isinstance(before, Subheading):
            yield ""
        yield from _lines(block)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(prose, tone):
            yield from wrapped("".join(prose), {Tone.QUOTE: "  | ", Tone.NOTICE: "** "}.get(tone, ""))
        case Subheading(text):
            yield from (*wrapped(text), "-" * min(len(text), _WIDTH))
        case Bullets(items):
            for item in items:
                yield from wrapped("".join(item), "* ", "  ")
        case Example(lines):
            yield from (f"    {line}" for line in lines)
        case Totals(totals):
            yield from (f"{t.name}: {t.value}{f' ({t.change})' if t.change else ''}" for t in totals)
        case Table():
            yield from _records(block) if block.wordy else _grid(block)
        case BattleAccount(summary, steps):
            yield from _lines(Bullets(summary))
            for step in steps:
                yield from wrapped(f"{step.title}: {step.digest}", "", "  ")
                yield from (line for text in step_lines(step) for line in wrapped(text, "  - ", "    "))
        case Folded(_, blocks, _, in_text):
            yield from list(_blocks(blocks if in_text is None else in_text))[1:]


def _records(table: Table) -> Iterator[str]:
    for row in table.rows:
        if len(row) == 1:
            yield from ("", *wrapped(row[0], "", "  "))
            continue
        (_, name), *cells = zip(table.columns, row, strict=True)
        first = [name, *(f"{column.lower()} {cell}" for column, cell in cells[: table.inline] if cell)]
        yield from wrapped(", ".join(first), "* ", "  ")
        for column, cell in cells[table.inline :]:
            prefix = f"    {column}: " if len(table.columns) > 2 else "    "
            yield from wrapped(cell, prefix, " " * len(prefix))


def _grid(table: Table) -> Iterator[str]:
    rows = [table.columns, *table.rows]
    wanted = [float(max(map(len, column))) for column in zip(table.columns, *table.full_rows, strict=True)]
    room = _WIDEST_TABLE if len(table.columns) > 6 else _WIDTH
    widths = [int(width) for width in shared_widths(wanted, room - len(_GAP) * (len(wanted) - 1))]
    aligners = [str.rjust if column in table.numeric else str.ljust for column in table.columns]
    rows.insert(1, tuple("-" * width for width in widths))
    for row in rows:
        if len(row) == 1:
            yield from wrapped(f"{row[0]}:")
            continue
        cells = [wrapped(cell, width=width) for cell, width in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            yield _GAP.join(align(part, w) for align, part, w in zip(aligners, parts, widths, strict=True))
