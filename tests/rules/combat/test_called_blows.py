import pytest

from game.battle.model.questions import Chosen, Rolled, Verdict
from game.battle.model.stats import CALLED_ATTACKS
from game.rules.commands import Strike
from tests.battles import fight
from tests.defended import having, under_each

QUICK = {"attacks": CALLED_ATTACKS}


@under_each
@pytest.mark.parametrize(
    ("target", "options"),
    [
        (having(damage_reduction="5/silver"), ("silver or energy", "plus energy")),
        (having(regeneration="5/fire, acid"), ("fire or acid", "plus fire or acid")),
        (having(damage_reduction="5/good and silver", resist="cold 5"), (
            "fire, lightning, acid or good and silver", "cold",
            "plus fire, lightning or acid", "plus cold",
        )),
    ],
)  # fmt: skip
def test_the_player_is_asked_only_what_the_defences_care_about(rules, target, options):
    battle = fight("A a", rules=rules, A=QUICK, a=target)
    battle.start(Strike(battle["a"].id, 0))
    battle.answer(Verdict(True))
    assert battle.question.options == ("ordinary", *options)


@under_each
def test_no_one_is_asked_when_it_makes_no_difference(rules):
    battle = fight("A a", rules=rules, A=QUICK, a={"type": "undead"})
    assert battle.strike("a", Verdict(True), Rolled(9)).damage == 9
    assert not any(isinstance(answer, Chosen) for answer in battle.records[-1].answers)


@under_each
@pytest.mark.parametrize(("option", "totals", "damage"), [(0, [9], 4), (1, [9], 9), (2, [9, 3], 7)])
def test_the_answer_decides_what_gets_through(rules, option, totals, damage):
    battle = fight("A a", rules=rules, A=QUICK, a=having(damage_reduction="5/silver"))
    assert battle.strike("a", Verdict(True), Chosen(option), *map(Rolled, totals)).damage == damage
