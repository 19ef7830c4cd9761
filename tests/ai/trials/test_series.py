from dataclasses import replace

from game.grid.cells import Cell
from tests.trials import series_of


def test_a_result_tells_its_battle_truly():
    series = replace(series_of("A . . a", a={"hp": 1}, A={"ac": 40}), with_records=True)
    results = [series.play(number) for number in range(1, 9)]
    for result in results:
        end = series.battle(result).state
        assert (result.winner, result.rounds) == ("heroes", end.round)
        assert result.first == end.figures[end.order[0].figure].side
        assert result.falls == {1: end.figures[1].at}
    assert {result.first for result in results} == {"heroes", "orcs"}


def test_battles_take_the_layouts_in_turn():
    near, far = (series_of(p, a={"hp": 1, "speed": 0}).layouts[0] for p in ("A a .", "A . a"))
    series = replace(series_of(), layouts=(near, far))
    assert [series.play(n).falls[1] for n in (1, 2, 3)] == [Cell(1, 0), Cell(2, 0), Cell(1, 0)]
