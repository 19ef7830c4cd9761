from msgspec.structs import replace

from game.rules.commands import EndTurn
from game.rules.gm.overrides import Overrule
from tests.battles import fight
from tests.defended import having, under_each


@under_each
def test_it_heals_each_round_up_to_its_full_hit_points(rules):
    battle = fight("A a", rules=rules, a=having(fast_healing="3"))
    battle.strike("a", 15, 4)
    seen = []
    for _ in range(6):
        battle.roll(EndTurn())
        seen.append(battle["a"].hp)
    assert seen[::2] == [19, 20, 20]


@under_each
def test_it_does_not_raise_the_dead(rules):
    battle = fight("A a b", rules=rules, a=having(fast_healing="30"))
    battle.roll(Overrule(replace(battle["a"], hp=-12)))
    battle.roll(EndTurn())
    assert (battle["a"].status, battle["a"].hp) == ("dead", -12)
