"""The veteran with monsters' powers, and on ground that hurts."""

from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.rules.combat.powers import UsePower
from game.rules.commands import Move
from tests.ai.test_veteran import BRUTE, deed, end
from tests.battles import fight
from tests.rules.combat.test_hazards import FAIL, FIELD, lay, under_both
from tests.rules.combat.test_monsters_powers import SONG, undead, using
from tests.rules.combat.test_powers import POWERS, having, turns

ROW = "A . . . a b"


@under_both
def test_it_breathes_whenever_its_breath_is_back(rules):
    breath = replace(POWERS["fiery-breath"], uses=None, recharge=parse_dice("2"))
    battle = fight("A . a", rules=rules, A=using(breath), a={"hp": 45})
    battle.roll(deed(battle, UsePower), FAIL, 6)
    turns(battle, 2)
    assert not deed(battle, UsePower)
    turns(battle, 2)
    assert deed(battle, UsePower)


@under_both
def test_it_sings_once_and_then_fights(rules):
    battle = fight(ROW, rules=rules, A=using(SONG), a=BRUTE, b=BRUTE)
    battle.roll(deed(battle, UsePower), FAIL, FAIL)
    assert not deed(fight(ROW, rules=rules, A=using(SONG), a=undead(1), b=undead(1)), UsePower)
    again = fight(ROW, rules=rules, A=using(SONG), a=BRUTE, b=BRUTE)
    again.states[0] = replace(again.state, figures=battle.state.figures)
    assert not deed(again, UsePower)


@under_both
def test_it_turns_the_dead_and_frightens_or_webs_the_living(rules):
    def uses(name, foe):
        return bool(deed(fight(ROW, rules=rules, A=having(name, level=4), a=foe, b=foe), UsePower))

    dead = BRUTE | undead(2)
    assert uses("turn-undead", dead) and not uses("turn-undead", BRUTE)
    assert uses("fear", BRUTE) and not uses("fear", dead)
    assert uses("web", BRUTE)


@under_both
def test_it_keeps_out_of_flames(rules):
    battle = fight(FIELD, rules=rules, A={"speed": 40})
    lay(battle, "wall-of-fire", "F3", feet=5)
    assert end(battle) != battle["A"].at
    assert battle.state.hazards[0].cells.isdisjoint(deed(battle, Move).path)
