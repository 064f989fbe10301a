"""The words and the script that go into report.html. tests/browser/order_page drives the page."""

import re
from collections import Counter

import pytest

from tests.post.views import midgame
from workbench.orders.parser import parse
from workbench.post.report.client.phrases import menus, phrases
from workbench.post.report.client.section import chart_script

BLANKS = {
    **{"place": "Phrog", "corner": "(9,9)", "places": "Rana, star 7", "fleet": "Convoy 2", "n": 1},
    **{"ships": "2 Moa, 1 Spy", "cargo": "GU", "numbers": "#6", "legs": "N2 NE1"},
}


def errors(line):
    return parse(line, midgame().gazetteer()).errors


@pytest.mark.parametrize("key", phrases())
def test_each_phrase_is_an_order_when_its_blanks_are_filled(key):
    way = {"leave": "W", "avoidColumn": "west"}.get(key, "south")
    words = phrases()[key].format(**BLANKS, way=way) + " go home" * (key == "afterwards")
    is_to_side = re.match("build|buy|landAtYard|form|cancel|nothing", key)
    assert errors(words if is_to_side else f"#1: {'go home; ' * (key == 'repeat')}{words}") == ()


def test_each_choice_of_each_menu_is_an_order_for_a_fleet_and_for_the_side():
    clauses = [clause for menu in menus() for _, clause in menu["choices"]]
    assert len(set(clauses)) == len(clauses) > 60
    assert [clause for clause in clauses if errors(f"all: {clause}") or errors(f"Convoy 1: {clause}")] == []


def test_the_modules_become_one_script_that_can_stand_in_a_page():
    script = chart_script()
    exported = Counter(re.findall(r"\w+", " ".join(re.findall(r"^const \{(.*)\} = \(\(\) =>", script, re.M))))
    assert set(exported.values()) == {1}
    assert not re.search(r"^(import|export) |</script|<!--", script, re.M)
