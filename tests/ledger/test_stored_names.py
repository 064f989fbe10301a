import json
from pathlib import Path

import pytest
from msgspec import defstruct

import workbench
from tests.ledger.stored_names import FIXTURES, breaks, shapes


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("shapes-*.json")), ids=lambda file: file.stem)
def test_no_stored_name_changes(file):
    assert breaks(json.loads(file.read_text()), shapes()) == []


def shape(name="A", fields=(("x", int), ("y", int)), **options):
    return shapes({"root": defstruct(name, fields, **options)})


def test_a_class_may_be_renamed_and_gain_a_field_with_a_default():
    assert breaks(shape(tag="A"), shape("B", [("x", int), ("y", int), ("z", int, 0)], tag="A")) == []


def test_a_changed_tag_field_or_order_is_a_break():
    swapped = [("y", int), ("x", int)]
    assert breaks(shape(tag="A"), shape(tag="B")) == ["root: record type=A is gone"]
    assert breaks(shape(), shape(fields=[("x", int), ("z", int)])) == [
        "root.y is gone",
        "root.z needs a default",
    ]
    assert breaks(shape(), shape(fields=swapped)) == []
    assert "root.0 x is gone" in breaks(shape(array_like=True), shape(fields=swapped, array_like=True))


def test_no_tag_follows_a_class_name():
    sources = Path(workbench.__file__).parent.rglob("*.py")
    assert [file.name for file in sources if "tag=True" in file.read_text(encoding="utf-8")] == []
