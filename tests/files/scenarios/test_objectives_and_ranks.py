import pytest

from game.battle.model.objectives import Objective
from game.files.errors import FileError
from game.files.opening import open_file, summary
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import Draft
from tests.stored_files import write_scenario

SIEGE = """
map = "ruins"
[objective]
kind = "Hold ground"
rounds = 8
[[figure]]
unit = "fighter"
side = "heroes"
level = 5
points = 33
wealth = 9000
[[figure]]
unit = "goblin"
side = "raiders"
arrives = 3
commander = "orc"
[[figure]]
unit = "goblin"
side = "raiders"
count = 2
[[figure]]
unit = "orc"
side = "raiders"
count = 2
leader = true
commander = true
[[figure]]
unit = "ogre"
side = "raiders"
arrives = "called"
at = "P13"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "siege.toml").write_text(SIEGE, encoding="utf-8")
    return tmp_path / "siege.toml"


def test_the_objective_ranks_arrivals_and_values_are_read(path):
    state = open_file(path).scenario.setup
    figures = list(state.figures.values())
    assert state.objective == Objective("hold-ground", 8)
    assert figures[0].value == "9"
    assert [f.commander for f in figures] == [None, 4, None, None, 4, 4, None]
    assert [f.id for f in figures if f.leader] == [4]
    assert {f.id: f.arrives for f in figures if f.is_due} == {1: 3, 6: "called"}


def test_neither_numbers_nor_the_summary_betray_arrivals(path):
    standing = open_file(path).scenario.setup.standing()
    assert [f.name for f in standing[1:3]] == ["Goblin 1", "Goblin 2"]
    assert summary(path).sides == {"heroes": 1, "raiders": 4}


def test_an_arrival_leaves_no_hole_in_the_crowd(path):
    places = [figure.at for figure in open_file(path).scenario.setup.standing()]
    late = '[[figure]]\nunit = "goblin"\nside = "raiders"\narrives = 3\ncommander = "orc"\n'
    path.write_text(SIEGE.replace(late, ""), encoding="utf-8")
    assert [figure.at for figure in open_file(path).scenario.setup.standing()] == places


def test_they_all_come_back_from_the_editor_and_a_written_file(path):
    setup = open_file(path)
    write_scenario(path, Draft.of(setup).scenario, setup.map_source, setup.pictures)
    assert open_file(path).scenario == setup.scenario


def test_troops_keep_their_commander_when_the_editor_removes_another_figure(path):
    state = Draft.of(open_file(path)).state
    state = roster.remove(state, state.figures[2])
    assert [f.commander for f in state.figures.values()] == [None, 3, None, 3, 3, None]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Hold ground", "hold-grond", "did you mean 'hold-ground'"),
        ("rounds = 8", "rounds = 0", "rounds cannot be 0"),
        ("rounds = 8", 'area = "The alter"', "the map has no area 'The alter'.*'The altar'"),
        ("rounds = 8", 'side = "heroes"', "'side' means nothing to the objective 'hold-ground'"),
        ('"Hold ground"', '"survive"\nside = "elves"', "side cannot be 'elves'"),
        ("arrives = 3", "arrives = 1", 'write a round from 2 to 100, or "called"'),
        ('commander = "orc"', 'commander = "fighter"', "raiders has no 'fighter'"),
        ("arrives = 3", "leader = true", "Goblin 1 is the leader of raiders already"),
        ("arrives = 3", 'arrives = 3\ncovers = "A1"', "cannot lie in ambush"),
    ],
)
def test_a_mistake_is_named(path, old, new, complaint):
    path.write_text(SIEGE.replace(old, new), encoding="utf-8")
    with pytest.raises(FileError, match=complaint):
        open_file(path)
