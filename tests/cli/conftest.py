import json
import shlex

import pytest
from typer.testing import CliRunner

from game.cli.commands import app
from tests.scenarios import scenario_file


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in a folder that holds duel.toml and cellar.tmx."""
    monkeypatch.chdir(scenario_file(tmp_path).parent)

    def run(line, status=0, stdin=None):
        result = CliRunner().invoke(app, shlex.split(line), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def objects(run):
    return lambda line, *args, **keys: [
        json.loads(row) for row in run(f"{line} --json", *args, **keys).stdout.splitlines()
    ]
