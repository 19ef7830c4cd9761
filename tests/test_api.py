import doctest
import re
import tomllib
from pathlib import Path

import pytest

import game
from game.files.opening import open_file
from tests.scenarios import scenario_file

ROOT = Path(__file__).parent.parent


def test_the_example_in_the_manual_runs():
    outcome = doctest.testfile(
        str(ROOT / "docs/commands.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted
    assert not outcome.failed


def test_the_first_scenario_in_the_manual_opens(tmp_path):
    page = (ROOT / "docs/scenarios.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    assert len(open_file(scenario_file(tmp_path, example)).scenario.setup.figures) == 6


def test_the_version_is_the_distributions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert game.__version__ == project["version"]


def test_a_bad_file_and_a_bad_call_raise_different_errors():
    with pytest.raises(game.FileError):
        game.ask(Path("nowhere.toml"), "sight A1 B2")
    with pytest.raises(ValueError, match="no question 'dance'"):
        game.ask("tavern", "dance")
    with pytest.raises(ValueError, match="at least 1"):
        game.simulate("tavern-brawl", 0)
