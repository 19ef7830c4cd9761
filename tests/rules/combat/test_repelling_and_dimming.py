"""Effects that drive a figure off, that it can end by itself, or that go by where it stands."""

import pytest

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.files.units.powers import bundled_powers
from game.rules.combat.breaking_free import BreakFree
from game.rules.combat.effects import LayEffect
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move, Strike
from tests.battles import ARCHER, cells, fight
from tests.brawls import HIT, MISS, turn_of, under_both


def using(power, picture, rules, *dice, **changes):
    """A has used it on a, or at a's place."""
    battle = fight(picture, rules=rules, A={"powers": (power,)} | changes.pop("A", {}), **changes)
    use = UsePower(0, aim=battle["a"].at) if power.area else UsePower(0, battle["a"].id)
    battle.roll(use, *dice)
    return battle


@under_both
def test_the_repelled_move_away_and_even_cornered_do_not_fight(rules):
    gas = Power("gas", range=30, effect=Effect("repelled", "repelled"), provokes=False)
    battle = using(gas, "A . a . . .", rules)
    turn_of(battle, "a")
    assert battle.refusal("B1").name == "compelled"
    battle.roll(EndTurn())
    assert str(battle["a"].at) == "F1"
    cornered = using(gas, "A a", rules)
    turn_of(cornered, "a")
    assert "repelled" in cornered.refusal(Strike(0)).reason


@under_both
@pytest.mark.parametrize("condition", ["repelled", "frightened", "captivated"])
def test_the_compelled_are_offered_just_the_moves_that_they_may_make(rules, condition):
    gas = Power("gas", range=30, effect=Effect(condition, condition), provokes=False)
    battle = using(gas, "A . . a . . .", rules)
    turn_of(battle, "a")
    possible, check = battle.rules.possible_paths(battle.state), battle.rules.check
    legal = {at: path for at, path in possible.items() if not check(battle.state, Move(path))}
    assert battle.rules.safest_paths(battle.state) == legal
    assert 0 < len(legal) < len(possible)


@under_both
def test_a_hit_on_its_source_ends_a_menace(rules):
    effect = Effect("cowed", ac=-2, ends_on_hit=True)
    battle = using(Power("menace", range=30, effect=effect, provokes=False), "A a B", rules)
    turn_of(battle, "a")
    for target, dice, is_cowed in (
        ("B", (HIT, 1), True),
        ("A", (MISS,), True),
        ("A", (HIT, 1), False),
    ):
        battle.strike(target, *dice)
        assert bool(battle["a"].effect("cowed")) == is_cowed
        battle.undo()


@under_both
def test_flames_are_put_out_with_an_action_and_no_roll(rules):
    battle = fight("A a", rules=rules)
    battle.play(LayEffect(0, Effect("burning", ends_on_action=True)))
    assert [each.label for each in battle.rules.actions(battle.state, "free")] == ["Stop burning"]
    battle.roll(BreakFree())
    assert not battle["A"].effects and battle.refusal(Strike(1))


@under_both
def test_a_part_with_a_range_reaches_only_the_near(rules):
    worse = Power("roar", range=10, effect=Effect("exhausted", "exhausted"), only_if="failed")
    roar = Power("roar", area="burst", size=30, effect=Effect("fatigued", "fatigued"), also=worse)
    battle = using(roar, "A . a . b", rules)
    assert (battle["a"].conditions, battle["b"].conditions) == (
        {"fatigued", "exhausted"},
        {"fatigued"},
    )


@under_both
def test_darkness_shelters_those_in_it_from_darkvision_but_not_from_blindsight(rules):
    def chance(**senses):
        battle = fight("A . a", rules=rules, A={"powers": (gloom,)}, a=shooter | {"traits": senses})
        before = battle.aim("A", by="a").chance("hit")
        battle.roll(UsePower(0, aim=battle["A"].at))
        return battle.aim("A", by="a").chance("hit") / before

    gloom, shooter = bundled_powers()["darkness"], ARCHER
    assert chance(darkvision="60 ft") < chance(blindsight="60 ft") == 1


@under_both
@pytest.mark.parametrize(("die", "is_lured"), [(1, True), (20, False)])
def test_the_captivated_save_again_before_walking_into_flames(rules, die, is_lured):
    song = Power("song", range=90, save="cha", dc=12, effect=Effect("lured", "captivated"))
    fire = Power(
        "fire", range=90, area="burst", size=5, damage=Dice((), 1), leaves="flames",
        lasts=Dice((), 9), free=True,
    )  # fmt: skip
    battle = using(song, "A . . . . . . a", rules, 1, A={"powers": (song, fire)})
    turn_of(battle, "a")
    battle.undo()
    battle.roll(UsePower(1, aim=cells("D1")[0]))
    turn_of(battle, "a", die)
    assert "a balks at the danger ahead" in battle.log
    assert bool(battle["a"].effect("lured")) == is_lured
