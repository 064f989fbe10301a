"""What keeps the code easy to find one's way in."""

import ast
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "workbench").rglob("*.py"))


def test_no_folder_has_more_than_18_modules():
    sizes = Counter(file.parent for file in (*SOURCES, *(ROOT / "tests").rglob("*.py")))
    assert {folder: size for folder, size in sizes.items() if size > 18} == {}


@pytest.mark.slow
def test_no_public_class_name_means_two_things():
    names = Counter(
        node.name
        for file in SOURCES
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
