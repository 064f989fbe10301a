import pytest

from tests.ui.pages.pond import pond
from workbench.ui.framework.drafts import Drafts


@pytest.fixture
def campaign(folder):
    return pond(folder.path)


@pytest.fixture
def drafts(folder, campaign):
    return Drafts(folder, campaign.folder)
