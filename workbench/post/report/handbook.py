"""The player's handbook, read from the Markdown page that the manual also shows."""

from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from workbench.files import shipped
from workbench.post.report.outline import (
    Block,
    Bullets,
    Example,
    Outline,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Table,
)

_GUIDE = "Orders on one page"


@cache
def handbook_outline() -> Outline:
    source = (shipped("docs") / "handbook.md").read_text(encoding="utf-8")
    title, opening, *nodes = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(source)).children
    sections: list[Section] = []
    for node in nodes:
        if node.tag == "h2":
            sections.append(Section(_words(node), [], own_page=_words(node) == _GUIDE))
        else:
            sections[-1].blocks.append(_block(node))
    return Outline("Space Centurions", _words(title), _words(opening), sections)


def guide_to_orders() -> Section:
    guide = next(section for section in handbook_outline().sections if section.title == _GUIDE)
    return Section(guide.title, guide.blocks, reference=True)


def _block(node: SyntaxTreeNode) -> Block:
    match node.type:
        case "heading":
            return Subheading(_words(node))
        case "bullet_list":
            return Bullets([_prose(item) for item in node.children])
        case "fence":
            return Example(node.content.splitlines())
        case "table":
            head, *rows = (
                tuple(map(_words, row.children)) for part in node.children for row in part.children
            )
            return Table(head, rows, wordy=True)
    return Paragraph(_prose(node))


def _words(node: SyntaxTreeNode) -> str:
    return "".join(_prose(node))


def _prose(node: SyntaxTreeNode) -> Prose:
    stretches = [""]
    for text, stressed in _stretches(node, stressed=False):
        if stressed == bool(len(stretches) % 2):
            stretches.append("")
        stretches[-1] += text
    return tuple(stretches)


def _stretches(node: SyntaxTreeNode, stressed: bool) -> Iterator[tuple[str, bool]]:
    if node.type == "softbreak":
        yield " ", stressed
    elif node.type in ("text", "code_inline"):
        yield node.content, stressed or node.type == "code_inline"
    for child in node.children:
        yield from _stretches(child, stressed or node.type == "strong")
