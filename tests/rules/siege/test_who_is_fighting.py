"""Who counts towards a fly-by, ganging up and a melee's cover, and who is in the way."""

import pytest
from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.effects import Effect
from game.battle.model.events import Attacked
from game.battle.model.objectives import Objective
from game.board.terrain import Area, Barrier, Cover
from game.rules.combat.effects import LayEffect
from game.rules.commands import Charge, CoverArea, EndTurn, Move, Strike
from game.rules.gm.overrides import Overrule
from game.rules.rounds.objectives import holder
from game.rules.spaces.registry import space_of
from tests.battles import ARCHER, PIKE, SWORD, cells, fight, on_squares_and_hexes

ASLEEP = {"conditions": frozenset({"defenceless"})}
OGRE = {"size": "large", "attacks": (PIKE,)}
GIANT = {"size": "huge", "attacks": (replace(PIKE, reach=15),)}
both_rule_sets = pytest.mark.parametrize("rules", ["siege", "d20"])

LINES = """
    A a
    B b
    C c
"""


def ganging_up(plan):
    return sum(each.value for each in plan.modifiers if each.rule == "ganging up")


def test_three_duels_in_a_line_give_nothing():
    assert ganging_up(fight(LINES, turn="B").aim("b")) == 0


def test_an_ally_counts_once_it_has_struck_at_the_target_and_until_it_turns_away():
    battle = fight(LINES)
    battle.strike("b", 1)
    assert ganging_up(battle.aim("b", by="B")) == 1
    battle.roll(Overrule(replace(battle["A"], last_target=battle["a"].id)))
    assert ganging_up(battle.aim("b", by="B")) == 0


def test_four_round_one_have_the_bonus_from_the_first_swing():
    assert ganging_up(fight(". A .\nB a C\n. D .").aim("a")) == 3


def test_a_shot_does_not_change_whom_an_ally_is_attacking():
    battle = fight(LINES, A={"attacks": (SWORD, *ARCHER["attacks"])})
    battle.strike("b", 1, attack=1)
    assert ganging_up(battle.aim("b", by="B")) == 0


@on_squares_and_hexes
def test_walking_up_to_a_long_reach_and_stopping_is_no_fly_by(layout):
    assert fight("A . . a", layout, a={"attacks": (PIKE,)}).walk("B1 C1") == ""


def test_walking_up_to_an_ogre_is_safe_but_moving_on_or_round_it_is_not():
    picture = "A . . a .\n. . . . .\n. . . . ."
    assert fight(picture, a=OGRE).walk("B1 C1") == ""
    assert fight(picture, a=OGRE).walk("B1 B2") == "a"
    assert fight(picture, a=OGRE).walk("B1 C1 C2") == "a"


def test_the_safest_path_closes_on_an_ogre_at_every_step():
    battle = fight("A . . . . .\n. . . . . .\n. . . . . .\n. . . . a .\n. . . . . .", a=OGRE)
    paths = battle.rules.safest_paths(battle.state)
    for goal in cells("D3 D4 D5 E3"):
        assert not battle.rules.plan_move(battle.state, Move(paths[goal])).free_attacks
        cheapest = battle.rules.cheapest_path(battle.state, [goal])
        assert battle.rules.plan_move(battle.state, Move(cheapest)).feet <= 30


def test_closing_on_a_giant_from_within_its_reach_is_no_withdrawal():
    picture = "A . . . . .\n. . . . . .\n. . . . . .\n. . . a . .\n. . . . . .\n. . . . . ."
    assert fight(picture, a=GIANT).walk("B2 C3") == ""
    assert fight(picture, a=GIANT).walk("B1 C1 D1") == "a"


def test_the_surprised_make_no_fly_bys_until_they_have_lost_their_round():
    battle = fight("A . . . .\n. . a . .", surprised="orcs")
    assert battle.walk("B1 C1 D1 E1") == ""
    battle.roll(EndTurn())
    assert (battle.state.round, battle.walk("D1 C1")) == (2, "a")


@pytest.mark.parametrize(
    ("picture", "changes"),
    [
        ("B . a .\n. . . .\n. . . .\n. . . .\n. . A .", {"a": OGRE}),
        (". B a .\n. . . .\n. . . .\n. . . .\n. . A .", {"B": ARCHER}),
    ],
)
def test_a_melee_gives_cover_whichever_of_the_two_reaches_the_other(picture, changes):
    battle = fight(picture, A=ARCHER, **changes)
    plan = battle.aim("a")
    assert (plan.cover, battle.spell(plan.bystanders)) == (Cover.QUARTER, "B")
    assert plan.chance("stray") == 0.1


def test_a_shot_cannot_stray_into_an_ally_that_the_shooter_does_not_see():
    battle = fight("# # # # # B\n# # # # # .\nA . . . . a", A=ARCHER, B={"attacks": (PIKE,)})
    assert battle.engaged_with("a") == "B"
    assert (battle.aim("a").bystanders, battle.aim("a").chance("stray")) == ((), 0)


def test_covering_an_area_again_gives_no_second_shot_in_the_round():
    battle = fight("a . . . . . .\n. . . . . . .\nb . . . . . .\n. . . . . . A", A=ARCHER)
    battle.states[0] = replace(battle.state, order=tuple(battle.state.order[n] for n in (1, 0, 2)))
    shots = []
    for command in (
        CoverArea(cells("C2")[0]), EndTurn(), EndTurn(),
        Move(cells("B1")), EndTurn(), CoverArea(cells("C2")[0]), EndTurn(),
        Move(cells("B3")), EndTurn(), EndTurn(), EndTurn(),
    ):  # fmt: skip
        battle.play(command)
        events = battle.records[-1].events
        shots += [battle.state.round for event in events if isinstance(event, Attacked)]
    assert shots == [2]


def test_an_area_that_is_covered_again_has_its_shot_in_the_next_round():
    battle = fight("a . . . . . A", A=ARCHER | {"shot_in_round": 1})
    battle.states[0] = replace(battle.state, order=battle.state.order[::-1])
    battle.roll(CoverArea(cells("C1")[0]))
    battle.roll(EndTurn())
    assert (battle.state.round, battle.walk("B1")) == (2, "A")


@both_rule_sets
def test_a_big_figure_cannot_strike_through_a_wall(rules):
    """The cell in reach has no sight, and the cell with sight is 15 ft off."""
    picture = "\n".join([". . . a . .", "A . . . . .", ". . . . . .", ". . . . . ."])
    wall = Barrier("wall", ((768, 0), (768, 512)))
    battle = fight(picture, rules=rules, barriers=(wall,), A={"size": "huge"})
    space, (giant, orc) = space_of(battle.state), (battle["A"], battle["a"])
    assert space.cover(giant, orc) < Cover.FULL
    assert isinstance(battle.aim("a"), Refusal)
    assert (battle.engaged_with("a"), space.in_range(giant, orc, 5)) == ("", False)
    assert orc.at not in space.within_reach_of(giant, orc, 5)


@both_rule_sets
def test_the_helpless_are_passed_but_not_stopped_on(rules):
    assert fight("A . a . b", rules=rules, a=ASLEEP).walk("B1 C1 D1") == ""
    assert fight("A . a . b", rules=rules, a=ASLEEP).refusal("B1 C1").name == "occupied"
    stunned = {"conditions": frozenset({"stunned"})}
    assert fight("A . a . b", rules=rules, a=stunned).refusal("B1 C1 D1").name == "enemy in the way"


@both_rule_sets
def test_the_helpless_stop_no_charge_and_no_path(rules):
    battle = fight("A . a . . . . b", rules=rules, a=ASLEEP)
    assert cells("D1")[0] in battle.rules.safest_paths(battle.state)
    battle.roll(Charge(battle["b"].id), 1)
    assert battle["A"].at == cells("G1")[0]


def test_the_helpless_hold_no_ground():
    battle = fight("A . . a")
    hill, objective = Area("objective", "hill", cells("D1")), Objective("hold-ground", 5)
    battle.states[0] = replace(battle.state, terrain=replace(battle.state.terrain, areas=(hill,)))
    assert holder(battle.state, objective) == "orcs"
    battle.roll(LayEffect(battle["a"].id, Effect("asleep", "defenceless")))
    assert holder(battle.state, objective) is None


@both_rule_sets
def test_one_who_comes_round_is_prone(rules):
    battle = fight("A B . a", rules=rules, B={"hp": 5})
    battle.roll(Overrule(replace(battle["B"], hp=-1)))
    battle.roll(Overrule(replace(battle["B"], hp=3)))
    assert (battle["B"].status, battle["B"].conditions) == ("standing", {"prone"})
    assert battle.log[-1] == "B comes round, and is prone"


@both_rule_sets
def test_a_tiny_figure_attacks_from_its_enemys_own_cell(rules):
    battle = fight("A a .", rules=rules, A={"size": "tiny"})
    assert battle.refusal(Strike(battle["a"].id)).reason.startswith("A has no reach")
    assert battle.engaged_with("a") == ""
    assert battle.walk("B1") == {"siege": "", "d20": "a"}[rules]
    assert battle.strike("a", 1).result == "miss"
    assert battle.aim("A", by="a").cover == Cover.NONE
