"""The last ember can be played from its porch to its ending."""

from functools import cache

import pytest

from game.battle.engine.history import Battle
from game.board.board import board_for
from game.board.marker_lists import cells_under
from game.board.rooms import cells_of_note, note_at
from game.files.linked_maps import linked, locate, open_for
from game.files.opening import bundled_maps, bundled_scenarios, find, open_scenario
from game.rules.rounds.groups import waiting, watching
from game.rules.rule_sets import rules_of
from game.rules.setup.other_maps import GoToMap, made_ready, travellers


@cache
def levels(rules="siege"):
    """The upper level, and the lower one as its stairs find it."""
    upper = open_scenario(find("last-ember"), rules)
    state = linked(upper)
    (below,) = {way.to for way in state.terrain.markers.exits}
    lower = open_for(state, locate(below, []))
    assert upper.warnings == lower.warnings == ()
    return state, made_ready(state, linked(lower, state))


def reached(state, start, *, secret=True, blocked=()):
    doors = frozenset(
        key for key, door in state.terrain.doors().items() if secret or not door.secret
    )
    routes = board_for(state.terrain, doors).routes(
        start, "medium", odd=False, diagonals="5-10-5", blocked=blocked, limit=None
    )
    return set(routes.reached())


def test_only_its_upper_level_is_listed_and_saves_know_the_lower_by_a_bundled_name():
    listed = {path.stem for path in (*bundled_scenarios(), *bundled_maps())}
    assert listed & {"last-ember", "chandlery", "undercroft"} == {"last-ember"}
    assert [level.map.file for level in levels()] == ["last-ember", "last-ember/undercroft"]


def test_every_room_and_stair_can_be_walked_to():
    upper, lower = levels()
    starts = travellers(upper)[0].cell, upper.terrain.markers.exits[0].arrive
    for level, start in zip(levels(), starts, strict=True):
        markers, walked = level.terrain.markers, reached(level, start)
        assert {way.cell for way in markers.exits} <= walked
        assert all(cells_of_note(level.terrain, note) & walked for note in markers.notes)
        assert all(note.read_aloud and note.text for note in markers.notes)
        assert all(note_at(level.terrain, figure.cell) for figure in level.figures.values())
    numbers = [int(note.number) for each in (upper, lower) for note in each.terrain.markers.notes]
    assert sorted(numbers) == list(range(1, 15))


def test_one_stair_needs_neither_the_secret_door_nor_a_step_on_a_trap():
    upper, _ = levels()
    markers = upper.terrain.markers
    trapped = tuple(cell for trap in markers.traps for cell in cells_under(trap))
    walked = reached(upper, travellers(upper)[0].cell, secret=False, blocked=trapped)
    assert [way.name for way in markers.exits if way.cell in walked] == ["pilgrims' stair"]


def test_it_has_four_groups_and_its_alarm_calls_one_of_them():
    upper, lower = levels()
    assert [*waiting(upper), *waiting(lower)] == ["Goblins", "Moths", "Choir", "Chandler"]
    assert [trap.calls for trap in upper.terrain.markers.traps if trap.calls] == ["Goblins"]


@pytest.mark.parametrize(("rules", "stair"), [("siege", 0), ("d20", 1)])
def test_each_stair_leads_down_and_back_and_no_group_sees_the_party_arrive(rules, stair):
    upper, lower = levels(rules)
    battle, down = Battle(rules_of(upper), upper), upper.terrain.markers.exits[stair]
    assert sum(bool(figure.flame) for figure in travellers(upper)) == 2
    assert watching(upper) == []
    (up,) = (way for way in lower.terrain.markers.exits if way.name == down.name)
    for way, first, other_end in ((down, lower, up), (up, None, down)):
        battle.play(GoToMap(way.to, first, way))
        state, grid = battle.state, battle.state.terrain.grid
        assert max(grid.feet_between(f.cell, other_end.cell) for f in travellers(state)) <= 20
        assert (watching(state), state.discoveries.traps) == ([], ())
    assert battle.state.map == upper.map
