from game.battle.model.effects import Effect
from game.rules.combat.effects import LayEffect
from tests.battles import fight
from tests.brawls import under_both


@under_both
def test_it_lands_unhurt_while_it_has_a_use(rules):
    flyer = {"fly": 30, "height": 20, "traits": {"feather_fall": "1/day"}}
    numbed = LayEffect(1, Effect("paralysed", "paralysed"))
    battle = fight("A . a b", rules=rules, a=flyer)
    battle.roll(numbed)
    assert (battle["a"].height, battle["a"].hp, battle["a"].used) == (0, 20, ("feather fall",))
    spent = fight("A . a b", rules=rules, a=flyer | {"used": ("feather fall",)})
    spent.roll(numbed, 7)
    assert spent["a"].hp == 13
