import pytest

from tests.ui.rooms.pond import pond
from workbench.ui.drafts import Drafts


@pytest.fixture
def campaign(folder):
    return pond(folder.path)


@pytest.fixture
def drafts(folder, campaign):
    return Drafts(folder, campaign.folder)
