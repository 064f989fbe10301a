import re
from pathlib import Path

import pytest

from workbench import Campaign
from workbench.referee.corrections import Corrections

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("kind", [Campaign, Corrections])
def test_every_name_in_the_python_page_has_a_docstring(kind):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    listed = {name for name in re.findall(r"`(?:Campaign\.)?(\w+)", page) if name in vars(kind)}
    assert listed
    assert [name for name in sorted(listed) if not getattr(kind, name).__doc__] == []


def test_no_page_or_command_reaches_into_a_campaigns_ledger():
    files = [path for layer in ("ui", "cli") for path in (ROOT / "workbench" / layer).rglob("*.py")]
    reaching = re.compile(r"(?<!workbench)\.ledger\b")
    assert [path.name for path in files if reaching.search(path.read_text(encoding="utf-8"))] == []
