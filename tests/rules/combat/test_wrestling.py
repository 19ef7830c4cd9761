import pytest
from msgspec.structs import replace

from game.battle.model.effects import Effect
from game.rules.combat.effects import LayEffect, LiftEffect
from game.rules.combat.wrestling import LetGo, Wrestle
from game.rules.commands import EndTurn
from game.rules.gm.overrides import Overrule
from tests.battles import cells, fight
from tests.brawls import (
    HIT,
    beast,
    grabbed,
    held,
    loses,
    turn_of,
    under_both,
    wins,
    wrestle,
)
from tests.computer import computer_command
from tests.d20_battles import modifiers


@under_both
def test_those_in_a_hold_cannot_move_and_fight_only_each_other_at_a_penalty(rules):
    battle = grabbed(rules, "b A a B .")
    assert battle.aim("b").name == "in a hold"
    turn_of(battle, "a")
    assert battle.rules.allowance(battle.state).full == 0
    assert battle.aim("B").name == "in a hold"
    assert modifiers(battle.aim("A"))["grappled"] == -4


@under_both
def test_an_escape_frees_both_and_a_failure_costs_the_action(rules):
    battle = grabbed(rules)
    turn_of(battle, "a")
    wrestle(battle, "escape", "A", *loses(rules, escaping=True))
    assert held(battle) and not battle.rules.attacks_left(battle.state)
    battle.undo()
    wrestle(battle, "escape", "A", *wins(rules, escaping=True))
    assert not battle["A"].conditions | battle["a"].conditions


@under_both
def test_the_pinned_can_only_break_the_pin(rules):
    battle = grabbed(rules)
    turn_of(battle, "A")
    wrestle(battle, "pin", "a", *wins(rules))
    turn_of(battle, "a")
    assert battle.refusal(Wrestle("hurt", battle["A"].id)).name == "no hold"
    wrestle(battle, "escape", "A", *wins(rules, escaping=True))
    assert battle["a"].conditions == {"grappled"}


@under_both
@pytest.mark.parametrize(
    "ending",
    [
        lambda battle: LetGo(),
        lambda battle: Overrule(replace(battle["a"], at=cells("D1")[0])),
        lambda battle: Overrule(replace(battle["a"], hp=-20)),
        lambda battle: LayEffect(battle["A"].id, Effect("stunned", "stunned")),
        lambda battle: LiftEffect(battle["a"].id, "grappled"),
        lambda battle: LiftEffect(battle["A"].id, "grappling"),
    ],
)
def test_what_ends_a_hold_ends_it_for_both(rules, ending):
    battle = grabbed(rules, "A a . . b")
    battle.roll(ending(battle))
    assert "grappled" not in battle["A"].conditions | battle["a"].conditions


@under_both
def test_a_victim_of_two_must_get_free_of_each(rules):
    battle = grabbed(rules, "A a B", B=beast(grab="any size"))
    turn_of(battle, "B")
    battle.strike("a", HIT, 1, *wins(rules))
    turn_of(battle, "a")
    wrestle(battle, "escape", "A", *wins(rules, escaping=True))
    assert held(battle) == ["Ba"] and battle["a"].effect("grappled").source == battle["B"].id


@under_both
@pytest.mark.parametrize("level", ["rookie", "regular", "veteran"])
def test_every_level_of_the_computer_crushes_its_prey_and_fights_a_pin(rules, level):
    battle = grabbed(rules, "A a", 1, traits={"constrict": "1d6+4"})
    turn_of(battle, "A")
    assert computer_command(battle, level) == Wrestle("hurt", battle["a"].id)
    wrestle(battle, "pin", "a", *wins(rules))
    turn_of(battle, "a")
    assert computer_command(battle, level) == Wrestle("escape", battle["A"].id)


@under_both
def test_a_condition_that_the_gm_types_becomes_a_hold(rules):
    battle = fight("A a", rules=rules)
    battle.roll(LayEffect(battle["A"].id, Effect("grappled by a", "grappled", source=1)))
    wrestle(battle, "escape", "a", *wins(rules, escaping=True))
    assert not battle["A"].conditions | battle["a"].conditions


@under_both
def test_a_typed_grapple_out_of_reach_becomes_a_hold_only_as_a_turn_starts(rules):
    battle = fight("A . . a", rules=rules)
    battle.roll(LayEffect(battle["a"].id, Effect("grappled by A", "grappled", source=0)))
    assert battle.preview("B1 C1").may_attack
    battle.walk("B1 C1")
    assert battle.rules.attacks_left(battle.state) and not battle["A"].conditions
    battle.roll(EndTurn())
    assert held(battle)


@under_both
def test_a_flyer_that_the_gm_gives_a_hold_over_a_pit_comes_down_beside_it(rules):
    battle = fight(". _ A\n. # a", rules=rules, a={"fly": 60, "at": cells("B1")[0]})
    battle.roll(LayEffect(battle["A"].id, Effect("seized", "grappled", source=1)))
    assert str(battle["a"].at) == "A1"
