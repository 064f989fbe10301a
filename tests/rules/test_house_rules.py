"""A house rule is declared once, and the rulebook and the opening report follow it."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from workbench.rules.house import DEFAULT_RULES, EXPLAINED, HouseRules

RULEBOOK = (Path(__file__).parents[2] / "docs/rulebook/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", HouseRules.__struct_fields__)
def test_the_rulebook_lists_each_house_rule_with_its_default_and_paragraph(name):
    (row,) = re.findall(rf"^\| `{name}` \|(.*)\|$", RULEBOOK, re.MULTILINE)
    default, *_, rule = (cell.strip(' `"') for cell in row.split("|"))
    assert default == (str(getattr(DEFAULT_RULES, name)).lower() if name != "prices" else "as printed")
    assert rule == EXPLAINED[name].rule


@pytest.mark.parametrize(("name", "kind"), get_type_hints(HouseRules).items())
def test_every_value_of_a_choice_is_explained(name, kind):
    choices = {True, False} if kind is bool else {word for word in get_args(kind) if isinstance(word, str)}
    meaning = EXPLAINED[name].meaning
    assert set(meaning) == choices if choices else "{}" in meaning


def test_the_explanations_follow_the_settings():
    told = " ".join(HouseRules(victory_share=0.75, prices={"Moa": 3}, combine_fire=False).explanations())
    assert all(words in told for words in ("holding 3/4 of", "price for: Moa.", "attack of their own"))
    assert "price" not in " ".join(DEFAULT_RULES.explanations())
