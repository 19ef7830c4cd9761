from game.ai.review.timeline import Timeline
from game.rules.commands import EndTurn, RollInitiative, Strike
from tests.battles import HIDDEN, fight


def actors(timeline):
    return [step.figure and step.figure.name for step in timeline.steps]


def test_a_battle_is_cut_into_its_start_its_turns_and_its_end():
    battle = fight("A a", turn=None, a={"hp": 9})
    battle.roll(RollInitiative(), 20, 1)
    battle.strike("a", 15, 4)
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    battle.strike("a", 15, 8)
    timeline = Timeline(battle)
    assert actors(timeline) == [None, "A", "a", "A", None]
    assert timeline.round_starts == [1, 3]
    assert timeline.strengths == {"heroes": [20] * 5, "orcs": [9, 9, 5, 5, 0]}
    assert [timeline.step_of(record) for record in range(5)] == [0, 1, 1, 2, 3]


def test_what_was_undone_is_half_resolved_or_comes_later_is_left_out():
    battle = fight("A a")
    battle.roll(EndTurn())
    battle.strike("A", 15, 8)
    battle.undo()
    battle.start(Strike(0))
    timeline = Timeline(battle)
    battle.answer()
    assert actors(timeline) == ["A", None]
    assert [record.command for record in timeline.battle.records] == [EndTurn()]


def test_a_watcher_learns_nothing_of_a_hidden_figure():
    battle = fight("A . . a . . b", a=HIDDEN)
    for _ in range(3):
        battle.roll(EndTurn())
    assert actors(Timeline(battle)) == ["A", "a", "b", None]
    watched = Timeline(battle, "heroes")
    assert actors(watched) == ["A", "b", None]
    assert watched.strengths["orcs"] == [20, 20, 20]
