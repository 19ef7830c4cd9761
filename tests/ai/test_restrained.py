import pytest

from game.ai.coach import advise
from game.ai.computer_view import view_for
from game.ai.players import LEVELS
from game.rules.combat.breaking_free import BreakFree
from game.rules.commands import EndTurn, Strike
from tests.afflicted import lay, under_both_rules
from tests.battles import ARCHER, fight

every_player = pytest.mark.parametrize("player", [*LEVELS.values(), advise])


@every_player
def test_it_obeys_a_compulsion_and_says_so(player):
    battle = fight("b . A . . .", A=ARCHER)
    lay(battle, "A", "frightened", by="b")
    assert player(view_for(battle))[:2] == ((EndTurn(),), "A must run from b.")


@every_player
def test_cornered_it_fights_from_where_it_is(player):
    battle = fight("b . . . A", rules="d20", A=ARCHER)
    lay(battle, "A", "frightened", by="b")
    assert player(view_for(battle)).commands == (Strike(battle["b"].id),)


@under_both_rules
@pytest.mark.parametrize("level", LEVELS)
def test_it_breaks_free_when_it_has_no_one_to_attack(rules, level):
    battle = fight("A . . b", rules=rules)
    lay(battle, "A", "stuck", escape=15)
    assert LEVELS[level](view_for(battle)).commands == (BreakFree(),)


@under_both_rules
def test_the_charmed_plan_no_charge(rules):
    battle = fight("A . . . . . . . . . b", rules=rules)
    lay(battle, "A", "charmed", by="b")
    assert not any(map(battle.rules.role_of, advise(view_for(battle)).commands))
