"""Every `orders` example in the manual is valid for a side that has what the examples name."""

import re
from pathlib import Path

import pytest
from msgspec import structs

from tests.orders.pond import POND
from workbench.orders.parser import parse

ROOT = Path(__file__).parents[2]
EXAMPLES = [
    pytest.param(block, id=f"{page.name}-{number}")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    for number, block in enumerate(
        re.findall(r"(?ms)^```orders\n(.*?)^```", page.read_text(encoding="utf-8")), 1
    )
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_is_read_without_error(example):
    reading = parse(example, structs.replace(POND, week=1, contacts=(1, 2, 3, 4)))
    assert [str(problem) for problem in (*reading.errors, *reading.warnings)] == []
    assert reading.sheet != type(reading.sheet)()
