"""The manual is true: its examples run, its links lead somewhere, and each rule has a test."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from workbench import Campaign, Fight
from workbench.cli.main import application, main
from workbench.referee import tables
from workbench.referee.corrections import Corrections

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
RUN_ELSEWHERE = re.compile(r"workbench (lab|soak)|pip |uv |git |cd |bash ")
"""tests/install, tests/browser and the soak's own test run these."""


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)


def pages_with(language, but=()):
    return [page for page in PAGES if blocks(page, language) and page not in but]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "campaigns", tmp_path / "campaigns")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", pages_with("sh"))
def test_every_command_in_the_manual_runs(page, checkout, capsys):
    for line in "".join(blocks(page, "sh")).splitlines():
        line = line.replace("uv run workbench", "workbench")
        if not RUN_ELSEWHERE.match(line):
            command, _, target = line.partition(" > ")
            program, *arguments = shlex.split(command, comments=True)
            with pytest.raises(SystemExit) as stop:
                main(arguments)
            printed = capsys.readouterr()
            assert (program, stop.value.code) == ("workbench", 0), f"{line}\n{printed.err}"
            if target:
                Path(target).write_text(printed.out, encoding="utf-8")


@pytest.mark.parametrize("page", pages_with("python", but=["docs/dice.md"]))
def test_every_python_example_runs(page, checkout):
    """tests/post/test_proof.py runs the one in dice.md, on real reports."""
    for block in blocks(page, "python"):
        assert "assert " in block, "an example shows its result"
        exec(block, {})


def test_the_example_campaign_file_starts_a_campaign(checkout):
    Path("example.toml").write_text(blocks("docs/files.md", "toml")[0], encoding="utf-8")
    assert Campaign.new("pond", source="example.toml").rows("stocks")[0]["mt"] == 500


def test_every_command_table_and_public_name_is_as_the_manual_says():
    manual = text("docs/command.md")
    names = [
        c.name or c.callback.__name__
        for group in application().registered_groups
        for c in group.typer_instance.registered_commands
    ]
    assert [name for name in names if not re.search(rf"`{name}\b", manual)] == []
    assert all(f"| `{name}` | `{' '.join(tables.columns(name))}` |" in manual for name in tables.NAMES)
    called = re.findall(r"`(?:\w+\.)?([a-z_]+)\(", text("docs/python.md"))
    assert {
        name for name in called if not any(hasattr(kind, name) for kind in (Campaign, Fight, Corrections))
    } == {"progress"}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w\- ]", "", h).lower().replace(" ", "-") for h in headings], anchor


def test_every_paragraph_of_the_rulebook_has_a_test_that_names_it():
    rulebook = "".join(text(page) for page in PAGES if "rulebook" in page)
    paragraphs = set(re.findall(r"^### (\d+(?:\.\d+)?) ", rulebook, re.M))
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    named = {number.replace("_", ".") for number in re.findall(r"def test_(\d+(?:_\d(?=_))?)_", tests)}
    assert len(paragraphs) == 51
    assert paragraphs - named == set()


def test_the_rulebook_runs_in_the_order_of_its_numbers():
    pages = re.findall(r"^\|.*\]\((.*\.md)\) \|$", text("docs/rulebook/README.md"), re.M)
    rulebook = "".join(text(f"docs/rulebook/{page}") for page in pages)
    numbers = [float(number) for number in re.findall(r"^### ([\d.]+) ", rulebook, re.M)]
    assert numbers == sorted(numbers)
    assert len(numbers) == 51
