import pytest

from game.battle.model.dice import Dice
from game.battle.model.stats import Attack
from game.rules.commands import EndTurn
from tests.battles import fight, reloaded

SLAM = Attack("slam", 3, Dice((), 40))
KILLER = {"attacks": (SLAM,), "traits": {"spawn": "1d4 rounds, humanoid"}}


def play_on_to(battle, number):
    while battle.state.round < number:
        battle.start(EndTurn())
        while battle.question:
            battle.answer()


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_the_slain_rises_once_on_its_killers_side_when_the_rounds_are_up(rules, tmp_path):
    battle = fight("A b . . c", rules=rules, A=KILLER)
    battle.strike("b", 15, 2)
    play_on_to(battle, 2)
    assert len(battle.state.figures) == 3
    play_on_to(battle, 5)
    [risen] = [each for key, each in battle.state.figures.items() if key > 2]
    assert (risen.stats, risen.side, risen.at) == (battle["A"].stats, "heroes", battle["b"].at)
    assert risen.id in [slot.figure for slot in battle.state.order]
    assert "b rises again" in battle.log
    assert not any("GM" in line for line in battle.log)
    assert reloaded(battle, tmp_path).state == battle.state


def test_another_type_stays_dead():
    battle = fight("A b . . c", A=KILLER, b={"type": "animal"})
    battle.strike("b", 15)
    play_on_to(battle, 6)
    assert len(battle.state.figures) == 3
