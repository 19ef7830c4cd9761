import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.battle.model.stats import NO_SCORE
from game.rules.combat.powers import Improvise
from game.rules.commands import EndTurn
from game.rules.traits.nature.morale import Morale
from tests.afflicted import lay, under_both_rules
from tests.battles import fight

GOBLIN = {"name": "goblin", "cr": "1", "traits": {"morale": "7"}}
FIELD = ". . . . . . .\n. A . b c d .\n. . . e . . .\n. . . . . . ."


def band(picture=FIELD, rules="siege", goblin=GOBLIN, **changes):
    letters = {letter: goblin | changes.pop(letter, {}) for letter in "bcde" if letter in picture}
    return fight(picture, rules=rules, **letters, **changes)


def slay(battle, letter, *dice):
    battle.roll(Improvise(Power("doom", damage=parse_dice("40")), target=battle[letter].id), *dice)


@under_both_rules
def test_one_roll_at_half_serves_all_of_a_kind_and_a_broken_side_leaves_at_once(rules):
    battle = band(rules=rules)
    slay(battle, "b")
    slay(battle, "c", 8)
    assert [battle[each].status for each in "de"] == ["fled", "fled"]
    assert (battle.state.outcome.winner, battle.state.outcome.how) == ("heroes", "flight")


def test_those_who_hold_at_half_check_again_only_for_their_leader():
    battle = band(FIELD.replace("e . .", "e f g"), e={"leader": True}, f=GOBLIN, g=GOBLIN)
    slay(battle, "b")
    slay(battle, "c")
    slay(battle, "d", 7)
    slay(battle, "f")
    slay(battle, "e", 12)
    assert battle["g"].status == "fled"


@under_both_rules
@pytest.mark.parametrize(("die", "status"), [(1, "fled"), (20, "standing")])
def test_a_save_may_stand_for_the_score(rules, die, status):
    battle = band(rules=rules, goblin=GOBLIN | {"traits": {"morale": "save"}})
    slay(battle, "b")
    slay(battle, "c", die)
    assert [battle[each].status for each in "de"] == [status] * 2


@pytest.mark.parametrize(
    "steady", [{"abilities": {"int": NO_SCORE}}, {"traits": {"morale": "12"}}, {"traits": {}}]
)
def test_some_never_check(steady):
    battle = band(goblin=GOBLIN | steady)
    slay(battle, "b")
    slay(battle, "c")
    assert battle.state.outcome is None


@under_both_rules
def test_while_others_fight_on_it_runs_for_the_way_out(rules):
    picture = "# # # # # # #\n# A . c . b .\n# # # # # # #"
    battle = fight(picture, rules=rules, turn="b")
    lay(battle, "b", "routed")
    battle.roll(EndTurn())
    assert (battle["b"].status, battle.acting) == ("fled", "c")


@under_both_rules
def test_the_cornered_surrender(rules):
    battle = fight("# # # # #\n# b A c .\n# # # # #", rules=rules, turn="b")
    lay(battle, "b", "routed")
    battle.roll(EndTurn())
    assert battle["b"].status == "surrendered"


def test_a_wrong_entry_says_what_to_write():
    with pytest.raises(ValueError, match="2 to 12"):
        Morale("13")
