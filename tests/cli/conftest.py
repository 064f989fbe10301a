import pytest

from workbench.cli.main import main


@pytest.fixture
def run(capsys):
    """Runs the command, and gives its exit status, output and errors."""

    def command(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code, *capsys.readouterr()

    return command
