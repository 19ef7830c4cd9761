"""The attack, criticals, the full attack, and everything that modifies a roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.dice import parse_dice
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.state import Ruling
from game.battle.model.stats import CALLED_ATTACKS, StatBlock
from game.board.terrain import Cover
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.grid.grid import Grid
from game.rules.commands import EndTurn, RollInitiative, Strike
from game.rules.d20.characters import d20_stats, modifier
from game.rules.d20.lines import crosses_opposite_sides
from game.rules.gm.overrides import AddFigures, Newcomer, SetRuling
from tests.battles import (
    ARCHER,
    BOW,
    HIDDEN,
    LARGE,
    PIKE,
    SWORD,
    on_every_layout,
    on_squares_and_hexes,
)
from tests.d20_battles import NIMBLE, PRONE, RAPIER, fight, modifiers, pass_to, veteran


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("ac", "face", "result"), [(14, 11, "hit"), (14, 10, "miss"), (2, 1, "miss"), (2, 2, "hit")]
)
def test_an_attack_hits_when_it_meets_the_ac_but_never_on_a_natural_1(layout, ac, face, result):
    battle = fight("A b", layout, b={"ac": ac})
    assert battle.strike("b", face, *[4] * (result == "hit")).result == result


def test_a_natural_20_hits_any_ac_whatever_the_siege_house_rules_say():
    battle = fight("A b", b={"ac": 40}, house={"always_hits": 21})
    assert battle.strike("b", 20, 19, 4).damage == 4


def test_an_ability_modifier_is_half_of_what_the_score_is_above_ten():
    scores = (1, 8, 9, 10, 11, 12, 18, 19, 26)
    found = [modifier(StatBlock("A", 1, 10, abilities={"dex": n}), "dex") for n in scores]
    assert found == [-5, -1, -1, 0, 0, 1, 4, 4, 8]


def test_initiative_adds_the_d20_dexterity_modifier():
    battle = fight("A . b", turn=None, A={"abilities": {"dex": 18}}, b={"abilities": {"dex": 9}})
    battle.roll(RollInitiative(), 10, 10)
    assert [slot.count for slot in battle.state.order] == [14, 9]


def test_a_stat_block_without_d20_numbers_gets_them_from_its_level_and_primes():
    warrior = StatBlock("A", 1, 10, level=8, primes=("str", "con"), abilities={"con": 14, "dex": 8})
    own = d20_stats(warrior)
    assert (own.base_attack, own.fortitude, own.reflex, own.will) == (8, 8, 1, 2)
    assert d20_stats(replace(warrior, primes=())).base_attack == 6


@on_squares_and_hexes
def test_a_confirmed_threat_rolls_its_damage_twice(layout):
    battle = fight("A b", layout, A={"attacks": (replace(RAPIER, damage=parse_dice("1d6+2")),)})
    assert battle.strike("b", 18, 11, 3, 5).damage == 12
    assert battle.log == [
        "A rapier on b: 18 +3 = 21 against AC 14, confirmed (14), critical hit ×2 for 12"
    ]


def test_an_unconfirmed_threat_is_an_ordinary_hit():
    battle = fight("A b")
    assert battle.strike("b", 20, 10, 3).damage == 3
    assert battle.log[0].endswith("not confirmed (13), hit for 3")


def test_a_roll_below_the_threat_range_or_that_misses_threatens_nothing():
    assert fight("A b", A={"attacks": (RAPIER,)}).strike("b", 17, 3).confirmation is None
    assert fight("A b", A={"attacks": (RAPIER,)}, b={"ac": 23}).strike("b", 19).result == "miss"


def test_a_weapon_may_list_a_greater_multiple():
    battle = fight("A b", A={"attacks": (replace(SWORD, critical=3),)})
    assert battle.strike("b", 20, 20, 1, 2, 3).damage == 6


def test_a_bare_total_or_verdict_is_never_a_threat_and_a_verdict_may_confirm():
    called = fight("A b", A={"attacks": CALLED_ATTACKS})
    assert called.strike("b", Rolled(20), Rolled(9)).confirmation is None
    assert fight("A b").strike("b", Verdict(True), 2).confirmation is None
    assert fight("A b").strike("b", 20, Verdict(True), 2, 2).is_critical


def every_outcome(battle, command, answers=(), share=Fraction(1)):
    """Each way that the dice can fall, with its chance."""
    trial = Battle(battle.rules, battle.state)
    trial.start(command)
    for answer in answers:
        trial.answer(answer)
    if (roll := trial.question) is None:
        yield trial, share
        return
    faces = roll.dice.naturals
    for face in faces:
        yield from every_outcome(
            battle, command, (*answers, roll.showing(face)), share / len(faces)
        )


@pytest.mark.parametrize(("ac", "hp"), [(14, 2), (22, 5), (30, 3)])
def test_the_previewed_odds_are_what_every_fall_of_the_dice_gives(ac, hp):
    pick = replace(RAPIER, damage=parse_dice("1d3"), critical=3 if ac == 22 else 2)
    battle = fight("A b c", A={"attacks": (pick,)}, b={"ac": ac, "hp": hp})
    found = Counter()
    for trial, share in every_outcome(battle, Strike(1)):
        blow = next(event for event in trial.records[0].events if hasattr(event, "confirmation"))
        found["hit"] += share * (blow.result == "hit")
        found["critical"] += share * blow.is_critical
        found["drop"] += share * (not trial.state.figures[1].is_standing)
    plan = battle.aim("b")
    drop = plan.chance_to_drop(battle.rules.hit_points_to_fall(battle.state, battle["b"]))
    assert min(found.values()) > 0
    assert [plan.chance("hit"), plan.critical_chance, drop] == pytest.approx(list(found.values()))


def full_attack(battle):
    bonuses = []
    while left := battle.rules.attacks_left(battle.state):
        bonuses.append(battle.strike("b", 1, attack=left[0]).plan.bonus)
    return bonuses


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("base", "bonuses"),
    [
        (5, [3]),
        (6, [3, -2]),
        (10, [3, -2]),
        (11, [3, -2, -7]),
        (16, [3, -2, -7, -12]),
        (25, [3, -2, -7, -12]),
    ],
)
def test_a_full_attack_has_an_extra_attack_at_6_11_and_16_each_5_lower(layout, base, bonuses):
    assert full_attack(fight("A b", layout, A=veteran(base))) == bonuses


def test_natural_attacks_make_their_routine_and_no_extra_ones():
    claw = replace(SWORD, count=2, routine="beast", natural=True)
    bite = replace(claw, count=1, bonus=1)
    battle = fight("A b", A={"attacks": (claw, bite, SWORD), **veteran(11)})
    assert full_attack(battle) == [3, 3, 1]


def test_a_block_without_d20_numbers_that_spells_out_its_attacks_gets_no_more():
    assert full_attack(fight("A b", A={"level": 9})) == [3, -2]
    assert full_attack(fight("A b", A={"level": 9, "attacks": (replace(SWORD, count=2),)})) == [
        3,
        3,
    ]


@on_squares_and_hexes
def test_after_a_move_there_is_one_attack_and_after_a_full_attack_only_a_step(layout):
    battle = fight("A . . b", layout, A=veteran(6))
    battle.walk("B1 C1")
    assert full_attack(battle) == [3]
    battle = fight(". . A b", layout, A=veteran(6))
    full_attack(battle)
    assert battle.refusal("B1 A1").name == "acted"
    assert battle.walk("B1") == ""


@on_squares_and_hexes
def test_after_the_first_attack_it_may_move_instead_or_step_and_go_on(layout):
    battle = fight(". . A b", layout, A=veteran(6))
    battle.strike("b", 1)
    battle.walk("B1 A1")
    assert battle.rules.attacks_left(battle.state) == []
    battle = fight("c A . b", layout, A=veteran(6))
    battle.strike("c", 1)
    battle.walk("C1")
    assert modifiers(battle.strike("b", 1).plan) == {"second attack": -5}


@on_squares_and_hexes
def test_an_ally_on_the_far_side_flanks(layout):
    assert modifiers(fight("A b C", layout).aim("b")) == {"flanking": 2}
    assert modifiers(fight("A b . C", layout, C={"attacks": (PIKE,)}).aim("b")) == {"flanking": 2}


@pytest.mark.parametrize("ally", [ARCHER, HIDDEN, {"conditions": frozenset({"stunned"})}])
def test_an_ally_who_does_not_threaten_does_not_flank(ally):
    assert modifiers(fight("A b C", C=ally).aim("b")) == {}


def test_a_shot_never_flanks():
    assert "flanking" not in modifiers(fight("A b C", A=ARCHER).aim("b"))


@on_every_layout
def test_of_the_neighbours_only_the_one_straight_across_flanks(layout):
    grid, middle = Grid(layout, 7, 7), Cell(3, 3)
    for (q, r), other in product(grid.steps, repeat=2):
        a, b = grid.moved(middle, (q, r)), grid.moved(middle, other)
        assert crosses_opposite_sides(grid, a, b, (middle,)) == (other == (-q, -r))


def test_a_large_figure_is_flanked_across_any_two_opposite_sides():
    picture = """
        . C . .
        A b . .
        . . . D
    """
    assert modifiers(fight(picture, b=LARGE).aim("b")) == {"flanking": 2}
    assert modifiers(fight(picture, b=LARGE).aim("b", by="C")) == {}


@on_every_layout
@pytest.mark.parametrize("size", ["large", "huge"])
def test_every_place_round_a_big_figure_has_a_flanking_place_and_it_is_not_close_by(layout, size):
    grid = Grid(layout, 12, 12)
    space = footprint(grid, Cell(5, 4), size)
    ring = {near for cell in space for near in grid.neighbours(cell)} - set(space)
    for a in ring:
        partners = [b for b in ring if crosses_opposite_sides(grid, a, b, space)]
        assert partners
        assert min(grid.steps_between(a, b) for b in partners) >= 2


@on_squares_and_hexes
@pytest.mark.parametrize("obstacle", "123")
def test_any_partial_cover_is_four_ac(layout, obstacle):
    plan = fight(f"A . . {obstacle} b", layout, A=ARCHER).aim("b")
    assert (modifiers(plan), plan.ac) == ({"cover": 4}, 18)


@on_squares_and_hexes
def test_someone_standing_between_archer_and_target_gives_cover(layout):
    assert modifiers(fight("A . c . b", layout, A=ARCHER).aim("b")) == {"cover from c": 4}
    assert modifiers(fight("A . c 2 b", layout, A=ARCHER).aim("b")) == {"cover": 4}


@on_squares_and_hexes
def test_the_fallen_the_hidden_and_those_behind_give_no_cover(layout):
    for bystander in (HIDDEN, {"status": "dead"}):
        assert modifiers(fight("A . c . b", layout, A=ARCHER, c=bystander).aim("b")) == {}
    assert modifiers(fight("D A . . b c", layout, A=ARCHER).aim("b")) == {}


@pytest.mark.parametrize(
    ("layout", "picture"),
    [("square", "A c .\n{} . .\n. . b"), ("pointy-odd", ". A .\n c {} .\n. b .")],
)
def test_a_line_that_grazes_one_figure_is_clear_and_one_between_two_is_not(layout, picture):
    assert not fight(picture.format("."), layout, A=ARCHER).aim("b").cover
    assert fight(picture.format("d"), layout, A=ARCHER).aim("b").cover


def test_the_gm_may_set_the_cover_and_a_modifier():
    battle = fight("A . c . b", A=ARCHER)
    battle.roll(SetRuling(Ruling(Cover.NONE, 1)))
    assert modifiers(battle.aim("b")) == {"GM's ruling": 1}


@on_squares_and_hexes
def test_shooting_into_an_allys_melee_is_minus_four_and_strays_into_no_one(layout):
    plan = fight("A . . b C", layout, A=ARCHER).aim("b")
    assert modifiers(plan) == {"shooting into melee": -4}
    assert (plan.chance("hit"), plan.chance("stray"), plan.chance("miss")) == (0.3, 0, 0.7)
    assert modifiers(fight("A . . b C", layout, A=ARCHER, C=ARCHER).aim("b")) == modifiers(plan)
    assert modifiers(fight("A b", layout, A=ARCHER).aim("b")) == {}
    assert modifiers(fight("A . . b c", layout, A=ARCHER).aim("b")) == {}


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("thrown", "feet", "penalty"),
    [
        (False, 10, 0),
        (False, 15, -2),
        (False, 25, -4),
        (False, 100, -18),
        (False, 105, None),
        (True, 50, -8),
        (True, 55, None),
    ],
)
def test_each_range_increment_past_the_first_is_minus_two(layout, thrown, feet, penalty):
    dart = replace(BOW, range=10, thrown=thrown)
    plan = fight("A" + "." * (feet // 5 - 1) + "b", layout, A={"attacks": (dart,)}).aim("b")
    if penalty is None:
        assert plan.name == "out of range"
    else:
        assert plan.situation == penalty


@on_squares_and_hexes
def test_until_its_first_turn_a_figure_has_no_dex_to_ac_and_no_attack_of_opportunity(layout):
    battle = fight(". . A b", layout, turn=None, b=NIMBLE)
    battle.roll(RollInitiative(), 20, 1)
    assert modifiers(battle.aim("b")) == {"target flat-footed": -3}
    assert not battle.preview("B1 A1").free_attacks
    pass_to(battle, "A")
    assert modifiers(battle.aim("b")) == {}
    assert battle.walk("B1 A1") == "b"


def test_a_clumsy_figure_keeps_its_penalty_and_a_newcomer_is_flat_footed():
    battle = fight("A b .")
    clumsy = replace(battle["b"].stats, name="c", abilities={"dex": 6})
    battle.roll(AddFigures("orcs", (Newcomer(clumsy, Cell(2, 0)),)), 5)
    newcomer = battle.state.figures[2]
    assert newcomer.poise.flat_footed
    assert (
        battle.rules.plan_attack(battle.state, replace(battle["A"], at=Cell(1, 0)), newcomer, 0).ac
        == 14
    )


def test_a_question_is_asked_as_if_no_one_were_flat_footed():
    battle = fight("A b", turn=None, b=NIMBLE)
    battle.roll(RollInitiative(), 20, 1)
    state = battle.rules.fresh_turn(battle.state, battle["A"])
    assert battle.rules.plan_attack(state, state.figures[0], state.figures[1], 0).ac == 14
    battle.roll(EndTurn())
    assert not battle["b"].poise.flat_footed


@on_squares_and_hexes
def test_a_prone_figure_strikes_at_minus_four_and_is_easy_to_strike_and_hard_to_shoot(layout):
    arms = {"attacks": (SWORD, replace(BOW, name="crossbow"))}
    lying = fight("A b", layout, A=arms | PRONE)
    assert (lying.aim("b").bonus, lying.aim("b", 1).bonus) == (-1, 3)
    standing = fight("A b", layout, A=arms, b=PRONE)
    assert (standing.aim("b").ac, standing.aim("b", 1).ac) == (10, 18)


def test_the_stunned_and_the_helpless_lose_their_dexterity_and_more():
    stunned = fight("A b", b=NIMBLE | {"conditions": frozenset({"stunned"})}).aim("b")
    held = fight("A b", b=NIMBLE | {"conditions": frozenset({"defenceless"})}).aim("b")
    assert [(stunned.bonus, stunned.ac), (held.bonus, held.ac)] == [(3, 9), (7, 6)]
