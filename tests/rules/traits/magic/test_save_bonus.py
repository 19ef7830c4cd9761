import pytest

from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.rules.combat.powers import Improvise
from game.rules.traits.registry import TRAITS
from tests.battles import fight
from tests.brawls import under_both


@under_both
@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        ({}, 0),
        ({"kind": "poison"}, 2),
        ({"spell": True}, 3),
        ({"kind": "poison", "spell": True}, 3),
    ],
)
def test_the_best_bonus_that_fits_counts(rules, keys, bonus):
    power = Power("fumes", save="con", dc=12, effect=Effect("ill", attack=-1), **keys)
    hardy = {"traits": {"save_bonus": "+2 poison, +3 spells"}}
    battle = fight("A B a", rules=rules, A=hardy)
    [own], [plain] = (
        battle.rules.plan_power(battle.state, Improvise(power, target=key)).saves for key in (0, 1)
    )
    assert own.chance == pytest.approx(plain.chance + bonus / 20)
    assert (f"(+{bonus} against" in own.title) == bool(bonus)


def test_a_kind_that_no_power_has_is_refused():
    with pytest.raises(ValueError, match="'soup' is neither"):
        TRAITS["save_bonus"]("+2 soup")


@under_both
def test_immunity_to_magic_may_have_exceptions(rules):
    battle = fight("A a", rules=rules, a={"traits": {"magic_immunity": "except Slow, doom"}})
    for name, immune in (("slow", ()), ("hex", (1,))):
        spell = Power(name, spell=True, effect=Effect("slowed", "slowed"))
        assert battle.rules.plan_power(battle.state, Improvise(spell, target=1)).immune == immune
