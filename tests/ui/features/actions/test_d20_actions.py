"""The d20 rules on the battle screen, through the window's input events."""

import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.events import Attacked
from game.files.saves import Seat, read_save
from game.rules.combat.power_phrases import parse_power
from game.rules.commands import EndTurn, Move, RollInitiative
from game.rules.d20.powers import save_dc
from game.rules.d20.readying import Ready, TakeReadied
from game.rules.d20.saves import SAVE_FOR
from game.ui.screens.battle.result import ResultScreen
from tests.battles import ARCHER, BOW, HIDDEN, SWORD, cells, on_squares_and_hexes
from tests.d20_battles import FIRE, NIMBLE, PRONE, RAPIER, fight, pass_to, veteran

CHIPS = ("Move", "Standard", "Full-round", "Free", "Non-action")


def left(window):
    labels = {hit.label for hit in window.app.frame.hits}
    assert all({f"{chip}: left", f"{chip}: spent"} & labels for chip in CHIPS)
    return [chip for chip in CHIPS if f"{chip}: left" in labels]


def do(window, *deeds):
    for deed in deeds:
        window.click(deed) if deed.startswith("@") else window.key(deed)
        window.settle()


@on_squares_and_hexes
def test_the_bar_shows_which_actions_are_left_through_a_full_attack(open_on, layout):
    window = open_on(fight(". A b", layout, A=veteran(6), b={"hp": 99}))
    assert left(window) == list(CHIPS)
    assert window.shows("+3/-2 · 1d8")
    do(window, "@C1")
    assert left(window) == ["Move", "Full-round", "Free", "Non-action"]
    window.hover("@C1")
    assert window.shows("-5 Second attack")
    do(window, "@C1")
    assert left(window) == ["Free", "Non-action"]


def test_the_card_gives_the_odds_of_a_critical_and_names_each_modifier(open_on):
    battle = fight("A b C", turn=None, A={"attacks": (RAPIER,)}, b=NIMBLE | {"hp": 8})
    battle.roll(RollInitiative(), 20, 1)
    window = open_on(battle)
    window.hover("@B1")
    assert window.shows("75% to hit 11% critical 6% to drop it")
    assert window.shows("+2 Flanking -3 AC Target flat-footed")


def test_a_figures_card_has_its_saves_and_says_it_is_flat_footed_or_disabled(open_on):
    battle = fight("A . B . c", turn=None, B=veteran(1))
    battle.roll(RollInitiative(), 20, 1)
    window = open_on(battle)
    window.hover("@C1")
    assert window.shows("Flat-footed")
    assert window.shows("Fortitude +5 Reflex +2 Will -1")
    battle = fight("a B c", turn="a", B={"hp": 4})
    battle.strike("B", 15, 4)
    pass_to(battle, "B")
    assert open_on(battle).shows("Disabled")


def test_a_move_says_which_actions_it_takes_and_what_it_provokes(open_on):
    window = open_on(fight("b A . . . . . . . ."))
    window.hover("@C1")
    assert window.shows("5-ft step")
    assert not window.shows("Attack of opportunity")
    window.hover("@J1")
    assert window.shows("Two move actions")
    assert window.shows("50%, 1d8 Attack of opportunity from b")


def test_an_engaged_archer_steps_back_to_shoot_or_is_shown_what_the_shot_provokes(open_on):
    window = open_on(fight(". A b", A=ARCHER))
    do(window, "@C1")
    assert (str(window.state.figures[0].at), window.shows("opportunity")) == ("A1", False)
    window = open_on(fight("A b", A=ARCHER))
    window.hover("@B1")
    assert window.shows("Attack of opportunity from b")


def test_aiming_a_power_shows_the_save_and_what_casting_provokes(open_on):
    window = open_on(fight("A b", A={"powers": (FIRE,)}, b=veteran(1)))
    window.click("Powers")
    window.click("Fire")
    window.hover("@B1")
    assert window.shows("needs 8+, 65% Reflex save (DC 10)")
    assert window.shows("Attack of opportunity from b")


@pytest.mark.parametrize(
    ("key", "goal", "deed"),
    [("W", "@E1", "A withdraws"), ("Z", "@T1", "A runs, with no Dex to AC until its next turn")],
)
def test_a_key_and_a_click_withdraw_or_run(open_on, key, goal, deed):
    window = open_on(fight("b A" + "." * 20, b={"attacks": ()}))
    do(window, key)
    assert left(window) == ["Free"]
    do(window, key)
    assert left(window) == list(CHIPS)
    do(window, key, goal)
    assert window.shows(deed)
    assert f"@{window.state.figures[0].at}" == goal


def test_the_charge_tool_gives_the_d20_terms(open_on):
    window = open_on(fight("A . . b"))
    do(window, "Q")
    window.hover("@D1")
    assert window.shows("run of 10 to 60 ft · +2 to hit · -2 AC")
    assert window.shows("60% to hit")
    do(window, "@D1")
    assert str(window.state.figures[0].at) == "C1"


def test_the_menu_has_the_d20_actions_and_none_of_the_siege_tactics(open_on):
    window = open_on(fight("A b", A=PRONE))
    window.click("Tactics")
    for words in (
        "Charge…",
        "Withdraw",
        "Run",
        "Total defence",
        "Ready",
        "Delay",
        "Stand up, provoking b",
    ):
        assert window.shows(words)
    assert not any(map(window.shows, ("Dodge", "Rush", "Cover an area", "Aid the dying", "Get up")))
    do(window, "Y", "J")
    assert [effect.name for effect in window.state.figures[0].effects] == ["in total defence"]
    assert not window.state.figures[0].conditions


def test_a_delay_and_a_readied_attack_are_picked_from_lists(open_on):
    window = open_on(fight("A B . . c"))
    do(window, "Shift+D", "2")
    assert [slot.figure for slot in window.state.order] == [1, 2, 0]
    do(window, "Shift+W", "1", "Space")
    window.hover("@C1")
    assert window.shows("Readied attack from B")
    do(window, "@C1")
    assert window.shows("B is ready for c")
    do(window, "1")
    assert window.shows("B readied attack on c")


def test_a_hidden_figures_readied_shot_is_offered_without_naming_it_to_its_target(open_on):
    window = open_on(fight("A . . . . b", A=HIDDEN | {"attacks": (replace(BOW, range=15),)}))
    for command in (Ready("range"), EndTurn(), Move(cells("E1 D1"))):
        window.match.give(command)
    window.settle()
    assert window.shows("someone unseen can attack b") and not window.shows("Bow")
    do(window, "Space")
    assert window.shows("A readied attack on b")


def test_the_computer_stops_for_a_player_who_is_waiting_to_give_the_word(open_on):
    window = open_on(fight("A . . . b"), computer=["orcs"])
    do(window, "Shift+W", "3", "Space")
    assert (str(window.state.figures[1].at), window.shows("A acts now")) == ("E1", True)
    do(window, "Space")
    assert str(window.state.figures[1].at) == "B1"
    do(window, "Shift+A")
    assert (window.state.acting.name, left(window)) == (
        "A",
        ["Move", "Standard", "Free", "Non-action"],
    )


def test_real_dice_are_asked_for_the_threat_its_confirmation_and_each_damage_roll(open_on):
    window = open_on(fight("A b"), heroes=Seat(real_dice=True))
    do(window, "@B1")
    for number, asked in (
        ("23", "sword on b"),
        ("14", "confirm the critical"),
        ("3", "roll 1 of 2"),
        ("4", "roll 2 of 2"),
    ):
        assert window.shows(asked)
        window.type(number)
        do(window, "Enter")
    assert window.state.figures[1].hp == 13


def test_the_gm_calls_for_a_save_and_reads_the_saves_on_a_stat_card(open_on):
    window = open_on(fight("A . b", A=veteran(1)))
    window.click("GM")
    do(window, "Shift+C")
    assert window.shows("A 10 13 16")
    window.click("Reflex")
    assert window.shows("Reflex save DC 15")
    window.click("@A1", pygame.BUTTON_RIGHT)
    window.click("Stat card")
    assert window.shows("+5 Fortitude save")


def test_the_gm_may_type_a_d20_save_and_its_dc():
    power = parse_power("6d6, Reflex DC 17 for half", {})
    assert (SAVE_FOR[power.save], save_dc(power, None), power.on_save) == ("Reflex", 17, "half")


def test_a_save_made_in_an_interrupted_turn_opens_as_it_was(open_on, tmp_path):
    battle = fight("A . . b")
    battle.roll(Ready("word"))
    pass_to(battle, "b")
    battle.roll(Move(cells("C1 B1")))
    battle.roll(TakeReadied(0))
    open_on(battle).match.save(tmp_path / "d20.battle")
    loaded = read_save(tmp_path / "d20.battle").battle
    assert (loaded.states, next(loaded.mismatches(), None)) == (battle.states, None)
    assert loaded.state.turn.interrupts.feet == 10


@on_squares_and_hexes
def test_a_whole_battle_is_fought_with_mouse_and_keys(open_on, layout):
    picture = """
        A . . ~ . . . c
        . . . . . 2 . .
        B . . . . . . d
    """
    heroes = {"A": veteran(6), "B": {"attacks": (BOW, SWORD)}}
    window = open_on(
        fight(picture, layout, turn=None, c={"hp": 9}, d=ARCHER | {"hp": 9}, **heroes), ["orcs"]
    )
    window.key("Ctrl+Y")  # any key skips the animation, and this one has nothing to do
    while not (state := window.state).outcome:
        assert state.round < 30
        window.click(state.enemies_of(state.acting)[0])
        if window.state is state:
            window.wait(2)
            window.key("Space")
        window.key("Ctrl+Y")
    window.settle()
    battle = window.match.battle
    assert isinstance(window.app.top, ResultScreen)
    blows = [e.plan for _, events in battle.past() for e in events if isinstance(e, Attacked)]
    assert {blow.attacker for blow in blows} == {0, 1, 2, 3}
    assert not list(battle.mismatches())


def test_one_click_loads_a_sling_and_shoots_it(open_on):
    battle = fight("A . . . b", A={"attacks": (replace(BOW, name="sling"), SWORD)}, b={"hp": 99})
    battle.strike("b", 1)
    pass_to(battle, "A")
    window = open_on(battle)
    window.hover("@E1")
    assert window.shows("a move action Loads first")
    do(window, "@E1")
    assert [line.split(":")[0] for line in battle.log[-2:]] == ["A loads the sling", "A sling on b"]


def test_a_heavy_crossbow_is_loaded_by_its_button(open_on):
    battle = fight("A . . . b", A={"attacks": (replace(BOW, name="heavy crossbow"), SWORD)})
    battle.strike("b", 1)
    pass_to(battle, "A")
    window = open_on(battle)
    window.hover("@E1")
    assert window.shows("The heavy crossbow must be loaded first.")
    window.click("Load")
    assert "A loads the heavy crossbow" in battle.log


@pytest.mark.parametrize(("rules", "cover"), [("siege", "1/2 cover"), ("d20", "cover")])
def test_cover_is_graded_only_under_siege(open_on, rules, cover):
    window = open_on(fight("A 2 . . . b", rules=rules))
    window.hover("@B1")
    assert window.shows(f"Low obstacle: {cover}, double cost")
