import pytest
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.battle.model.questions import Verdict
from game.board.templates import Template
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.files.units.powers import bundled_powers
from game.grid.cells import parse_cell
from game.rules.combat.effects import LayEffect, LiftEffect
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import Improvise, UsePower
from game.rules.commands import EndTurn, GetUp, HoldFor, Move, RollInitiative
from game.rules.gm.between_fights import Rest, StopFighting
from game.rules.gm.overrides import Overrule
from tests.battles import HIDDEN, SWORD, cells, fight, on_every_layout

POWERS = bundled_powers()
FAILS, SAVES = 17, 18
"""For a level 1 figure with no Primes."""
ROW = "A B . . . a b . . . . . . . . c"


def having(*names, **more):
    return {"powers": tuple(POWERS[name] for name in names)} | more


def at(cell):
    return UsePower(0, aim=parse_cell(cell))


def on(figure):
    return UsePower(0, figure.id)


def biting(name):
    return {"attacks": (replace(SWORD, power=POWERS[name]),)}


def turns(battle, count):
    """Who acts next, that many times."""
    order = ""
    for _ in range(count):
        battle.roll(EndTurn())
        order += battle.acting
    return order


@on_every_layout
def test_a_burst_rolls_its_damage_once_and_a_save_halves_it_rounding_down(layout):
    battle = fight(ROW, layout, A=having("fire-burst"))
    battle.roll(at("G1"), FAILS, SAVES, 15)
    assert [battle[letter].hp for letter in "ABabc"] == [20, 20, 5, 13, 20]


@on_every_layout
def test_a_burst_catches_allies_and_its_user(layout):
    battle = fight(ROW, layout, A=having("fire-burst"))
    assert battle.spell(battle.rules.plan_power(battle.known, at("C1")).targets) == "ABa"


@on_every_layout
@pytest.mark.parametrize(("name", "caught"), [("lightning", "Bab"), ("frost-fan", "B")])
def test_a_line_or_a_cone_spares_its_user_and_ends_at_its_length(layout, name, caught):
    battle = fight(ROW, layout, A=having(name))
    assert battle.spell(battle.rules.plan_power(battle.known, at("P1")).targets) == caught


def test_a_wall_shelters_from_a_burst_and_cannot_be_aimed_through():
    battle = fight("A . . . a # b", A=having("fire-burst"))
    assert battle.spell(battle.rules.plan_power(battle.known, at("E1")).targets) == "a"
    assert battle.refusal(at("G1")).name == "no sight"


def test_a_power_keeps_to_its_range_and_its_side():
    battle = fight(ROW, A=having("hold"))
    assert battle.refusal(on(battle["c"])).name == "out of range"
    assert battle.refusal(on(battle["B"])).name == "wrong side"


def test_a_power_is_the_action_and_follows_half_a_move_at_most():
    battle = fight("A . . . . . a", A=having("seeking-dart"))
    battle.walk("B1 C1 D1 E1")
    assert battle.refusal(on(battle["a"])).name == "moved too far"
    battle.undo()
    battle.roll(on(battle["a"]), 4)
    assert battle["a"].hp == 15
    assert battle.refusal(on(battle["a"])).name == "acted"


def test_uses_run_out_and_come_back_by_undo_or_with_a_rest():
    battle = fight("A a", A=having("ward"))
    before = battle.state
    battle.roll(UsePower(0))
    battle.undo()
    assert battle.state == before
    battle.roll(UsePower(0))
    turns(battle, 2)
    assert battle.refusal(UsePower(0)).name == "used up"
    battle.roll(StopFighting())
    assert (battle["A"].used, battle["A"].effects) == (("ward",), ())
    battle.roll(Rest())
    assert battle["A"].used == ()


def test_a_sleeper_loses_a_turn_for_each_round():
    battle = fight(ROW, A=having("sleep"))
    battle.roll(at("G1"), FAILS, SAVES, 1)
    assert "a is asleep for 2 rounds" in battle.log
    assert turns(battle, 11) == "BbcA" * 2 + "Bab"


@pytest.mark.parametrize("damage", [1, 8])
def test_a_wound_ends_sleep_even_if_it_fells_the_sleeper(damage):
    battle = fight("A a b", a={"hp": 5})
    battle.roll(LayEffect(battle["a"].id, POWERS["sleep"].effect))
    battle.strike("a", 2, damage)
    assert (battle["a"].effects, battle["a"].conditions) == ((), frozenset())


def test_an_effect_runs_its_time_after_its_cause_has_died():
    battle = fight(ROW, A=having("hold"))
    battle.roll(on(battle["a"]), FAILS, 2)
    battle.roll(Overrule(replace(battle["A"], hp=-10)))
    assert turns(battle, 7) == "bcB" * 2 + "a"


def test_letting_an_ally_go_first_costs_an_effect_no_round():
    battle = fight("A B . a", A=having("ward"))
    order = tuple(replace(slot, count=5 if slot.figure < 2 else 1) for slot in battle.state.order)
    battle.states[0] = replace(battle.state, order=order)
    battle.roll(UsePower(0))
    turns(battle, 3)
    battle.roll(HoldFor(battle["B"].id))
    assert turns(battle, 1) == "A"
    assert battle["A"].effect("warded").rounds == 4


def test_an_effect_given_before_initiative_lasts_its_full_rounds():
    battle = fight("A . a", turn=None)
    battle.roll(LayEffect(battle["a"].id, Effect("stunned", "stunned", rounds=1)))
    battle.roll(RollInitiative(), 1, 20)
    assert (battle.state.round, battle.acting, turns(battle, 1)) == (1, "A", "a")


def test_a_second_dose_neither_adds_up_nor_shortens_the_first():
    battle = fight("A a", A=having("ward"))
    battle.roll(LayEffect(0, replace(POWERS["ward"].effect, rounds=9)))
    battle.roll(UsePower(0))
    assert (battle.aim("A", by="a").ac, battle["A"].effect("warded").rounds) == (17, 9)


def test_a_condition_stays_while_any_effect_gives_it():
    battle = fight("A a")
    for name in ("sleep", "hold"):
        battle.roll(LayEffect(1, POWERS[name].effect))
    battle.roll(LiftEffect(1, "held"))
    assert battle["a"].conditions == {"defenceless"}


def test_a_blessing_helps_the_attacks_and_saves_of_allies_alone():
    battle = fight("A B a", A=having("blessing"))
    battle.roll(UsePower(0))
    assert (battle.aim("a", by="B").bonus, battle.aim("B", by="a").bonus) == (4, 3)
    plan = battle.rules.plan_power(battle.state, Improvise(POWERS["hold"], target=1))
    assert plan.saves[0].needs == 17


@pytest.mark.parametrize(("healing", "hp", "status"), [(2, -7, "unconscious"), (10, 1, "standing")])
def test_any_healing_stops_the_bleeding_and_enough_brings_one_round(healing, hp, status):
    battle = fight("A B . a", A=having("heal"))
    battle.roll(Overrule(replace(battle["B"], hp=-9)))
    battle.roll(on(battle["B"]), healing)
    turns(battle, 4)
    assert (battle["B"].hp, battle["B"].status) == (hp, status)


def test_healing_stops_at_full_health_and_is_not_wasted_on_the_unhurt_or_the_dead():
    battle = fight("B A C a", A=having("heal"))
    assert battle.refusal(on(battle["B"])).name == "unhurt"
    battle.roll(Overrule(replace(battle["C"], hp=-10)))
    assert battle.refusal(on(battle["C"])).name == "gone"
    battle.roll(Overrule(replace(battle["B"], hp=17)))
    battle.roll(on(battle["B"]), 16)
    assert battle["B"].hp == 20


def test_the_fallen_get_no_save():
    battle = fight(ROW, A=having("fire-burst"))
    battle.roll(Overrule(replace(battle["a"], hp=0)))
    battle.roll(at("G1"), SAVES, 10)
    assert (battle["a"].status, battle["b"].hp) == ("dead", 15)


def test_the_mighty_and_the_immune_roll_no_dice():
    battle = fight(ROW, A=having("sleep"), a={"level": 5}, b={"immune": ("sleep",)})
    battle.roll(at("G1"))
    assert battle.log[-2:] == ["a is immune to sleep", "b is immune to sleep"]


def test_a_hidden_figure_is_in_no_preview_and_is_flushed_out_only_if_it_suffers():
    battle = fight(ROW, A=having("sleep"), a=HIDDEN, b=HIDDEN)
    assert battle.rules.plan_power(battle.known, at("G1")).targets == ()
    battle.roll(at("G1"), FAILS, SAVES, 1)
    assert (battle["a"].hidden, battle["b"].hidden) == (False, True)


def test_a_hidden_figure_cannot_be_told_from_no_figure_by_aiming_at_it():
    battle = fight(ROW, A=having("hold"), a=HIDDEN)
    assert battle.refusal(on(battle["a"])) == battle.refusal(UsePower(0, 99))


def test_a_rider_goes_with_a_hit_and_allows_a_save():
    battle = fight("A a", A=biting("venom"))
    battle.strike("a", 15, 3, SAVES)
    assert (battle["a"].hp, battle["a"].effects) == (17, ())
    battle.undo()
    battle.strike("a", 15, 3, FAILS, 4)
    assert (battle["a"].hp, battle.aim("A", by="a").bonus) == (13, 1)


def test_one_who_is_knocked_down_lies_until_it_gets_up():
    battle = fight("A a", A=biting("knock-down"))
    battle.strike("a", 15, 3, FAILS)
    turns(battle, 3)
    assert battle["a"].conditions == {"prone"}
    battle.roll(GetUp())
    assert (battle["a"].conditions, battle["a"].effects) == (frozenset(), ())


@pytest.mark.parametrize("rider", ["knock-down", "numbing-touch"])
def test_a_fly_by_that_fells_or_stuns_a_mover_stops_it(rider):
    battle = fight("A . . . .\n. . a . .", a=biting(rider))
    battle.roll(Move(cells("B1 C1 D1 E1")), 15, 3, FAILS)
    assert battle["A"].at == parse_cell("B1")


def test_the_gm_improvises_at_no_cost_and_a_player_may_just_say_saved():
    battle = fight(ROW)
    trap = Power("trap", damage=parse_dice("6d6"), save="dex", on_save="half")
    battle.roll(Improvise(trap, Template("burst", 5, parse_cell("A1"))), Verdict(True), 1, 19)
    assert (battle["A"].hp, battle["B"].hp, battle.state.turn.is_fresh) == (11, 1, True)


def test_the_odds_shown_are_those_of_every_way_the_dice_can_fall():
    blast = Power("blast", range=30, damage=parse_dice("1d6-1"), save="dex", on_save="half")
    battle = fight("A . a b", A={"powers": (blast,)}, a={"hp": 2, "primes": ("dex",)})
    plan = battle.rules.plan_power(battle.known, on(battle["a"]))
    [odds], left = prospects(battle.rules, battle.known, plan), []
    for save in range(1, 21):
        for damage in range(1, 7):
            battle.roll(on(battle["a"]), save, damage)
            left.append(battle["a"].hp)
            battle.undo()
    assert odds.saves == pytest.approx(0.45)
    assert odds.damage == pytest.approx(2 - sum(left) / 120)
    assert odds.falls == pytest.approx(sum(hp <= 0 for hp in left) / 120)


def test_a_battle_saved_between_two_saves_goes_on_where_it_was(tmp_path):
    battle = fight(ROW, A=having("sleep"))
    battle.start(at("G1"))
    battle.answer(battle.question.showing(FAILS))
    write_save(tmp_path / "b.battle", SavedBattle("Test", battle, MapArt(), {}, {}))
    again = read_save(tmp_path / "b.battle").battle
    for each in (battle, again):
        for die in (SAVES, 2):
            each.answer(each.question.showing(die))
    assert again.state == battle.state
    assert battle["a"].effect("asleep").rounds == 3


def test_a_power_that_drops_the_last_enemy_wins_the_battle():
    battle = fight("A . a", A=having("seeking-dart"), a={"hp": 3})
    assert isinstance(battle.roll(on(battle["a"]), 2)[-1], ev.BattleEnded)
