import pytest

from tests.galaxy.skies import generated


@pytest.fixture(params=range(5))
def galaxy(request):
    return generated(request.param)
