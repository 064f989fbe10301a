import pytest

from tests.referee.pond import found


@pytest.fixture
def pond(tmp_path):
    return found(tmp_path / "pond")
