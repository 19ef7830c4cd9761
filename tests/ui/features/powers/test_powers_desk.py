import pygame
import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.conditions import CONDITIONS
from game.battle.model.effects import Effect
from game.board.zones import zones_of
from game.draw.compositor.scene import badges_of
from game.files.opening import open_file
from game.files.saves import Seat
from game.files.units.powers import bundled_powers
from game.rules.combat.effects import LayEffect
from game.rules.combat.powers import UseInFreeMode, UsePower
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.overrides import Overrule
from game.rules.rule_sets import RULE_SETS
from game.ui.battle.power_preview import FigureMark
from tests.battle_window import BattleWindow
from tests.battles import HIDDEN, fight, on_squares_and_hexes
from tests.players import public_marks
from tests.zone_battles import zone_fight

ROW = "A B . . . a b . . . c"
REAL_DICE = {"heroes": Seat(real_dice=True), "orcs": Seat(real_dice=True)}


def having(*names):
    return {"powers": tuple(bundled_powers()[name] for name in names)}


def roll(window, *dice):
    for die in dice:
        window.settle()
        window.type(str(die))
        window.key("Enter")


def first_power(window):
    """Shift+1, as most keyboards send it."""
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        window.send(window.event(kind, key=pygame.K_1, mod=pygame.KMOD_LSHIFT, unicode="!"))


def notes(window):
    return {(note.figure, note.words) for note in window.screen.playback.motion().notes}


def test_only_a_figure_with_powers_has_the_button(play):
    assert "Powers" not in play(fight(ROW)).texts()


def test_the_list_says_what_each_power_does_and_how_often(play):
    window = play(fight(ROW, A=having("fire-burst", "heal") | {"used": ("heal",)}))
    window.click("Powers")
    wanted = {"15 ft burst within 100 ft", "4d6 fire damage, Dex save for half", "1 of 2 left"}
    assert wanted <= set(window.texts())


@on_squares_and_hexes
def test_a_burst_is_previewed_cast_with_typed_dice_shown_and_undone(play, layout):
    battle = fight(ROW, layout, A=having("fire-burst"))
    window, before = play(battle, **REAL_DICE), battle.state
    window.click("Powers")
    window.click("Fire burst")
    window.hover("@G1")
    assert window.shows("catches 2")
    assert window.shows("a (−13)")
    assert window.texts().count("saves 15% · drops 5%") == 2
    window.click("@G1")
    window.wait(0.3)
    assert battle["a"].cell in window.screen.playback.flashes[0].cells
    roll(window, 2, 19, 12)
    window.wait(0.6)
    assert notes(window) == {(battle["a"].id, "−12"), (battle["b"].id, "−6")}
    window.key("Ctrl+Z")
    assert battle.state == before


def test_an_area_that_catches_allies_says_so(play):
    window = play(fight(ROW, A=having("lightning")))
    first_power(window)
    window.hover("@G1")
    assert window.shows("Harms your own side: B")


def test_no_preview_betrays_a_hidden_figure_even_on_the_gms_screen(play):
    battle = fight(ROW, A=having("fire-burst"), a=HIDDEN)
    window = play(battle, gm=True)
    first_power(window)
    window.hover("@G1")
    marks = window.screen.moment.marks
    assert window.shows("catches 1")
    assert [mark.figure for mark in marks if isinstance(mark, FigureMark)] == [battle["b"].id]


def test_a_monsters_aim_is_kept_off_the_table(play):
    window = play(fight(ROW, a=having("fire-burst"), turn="a"), gm=True)
    first_power(window)
    window.hover("@B1")
    assert window.screen.moment.marks and not public_marks(window)


def test_a_wrong_target_is_refused_and_the_right_one_healed(play):
    battle = fight(ROW, A=having("heal"))
    battle.roll(Overrule(replace(battle["B"], hp=-8)))
    window = play(battle, **REAL_DICE)
    first_power(window)
    window.click(battle["a"])
    assert window.shows("only on allies")
    window.click(battle["B"])
    window.wait(2)
    assert window.shows("Heal: healing")
    assert not window.shows("attack lands")
    roll(window, 11)
    assert (battle["B"].hp, notes(window)) == (
        3,
        {(battle["B"].id, "+11"), (battle["B"].id, "Prone")},
    )


def test_a_power_with_no_aim_goes_off_on_enter_and_leaves_badges(play):
    battle = fight(ROW, A=having("blessing"))
    window = play(battle)
    first_power(window)
    window.key("Enter")
    assert [badges_of(battle[letter]) for letter in "ABa"] == [("boon",), ("boon",), ()]


def test_a_power_that_is_used_up_says_so(play):
    window = play(fight(ROW, A=having("ward") | {"used": ("ward",)}))
    first_power(window)
    assert window.shows("no use of ward left")
    assert window.screen.tool is None


def test_an_undo_puts_the_aim_away(play):
    window = play(fight(ROW, B=having("sleep")))
    window.key("Space")
    first_power(window)
    assert window.screen.tool.name == "Sleep"
    window.key("Ctrl+Z")
    assert window.screen.tool is None


def test_the_gm_improvises_with_a_line_and_a_click(play):
    battle = fight(ROW)
    window = play(battle, gm=True, **REAL_DICE)
    window.key("Shift+I")
    window.type("6d6, Dex save for hlaf")
    assert window.shows("did you mean 'half'")
    window.key("Ctrl+A")
    window.type("6d6, Dex save for half, 5 ft burst")
    window.click("@G1")
    roll(window, 1, 20, 18)
    assert [battle[letter].hp for letter in "ABabc"] == [20, 20, 2, 11, 20]


def test_the_gm_improvises_on_one_figure_before_the_fight_and_a_player_cannot(play):
    battle = fight(ROW, turn=None)
    window = play(battle, gm=True)
    window.key("Shift+I")
    window.type("7")
    window.click("One")
    window.click(battle["b"])
    assert [battle[letter].hp for letter in "ab"] == [20, 13]
    window.match.gm = False
    window.hover("@C1")
    window.key("Shift+I")
    assert window.screen.tool is None


def test_the_gm_gives_a_bonus_for_some_rounds_and_lifts_it(play):
    battle = fight(ROW)
    window = play(battle, gm=True)
    window.click(battle["a"], pygame.BUTTON_RIGHT)
    window.click("Give a condition or bonus…")
    window.type("hasted +2 AC")
    window.click("More")
    window.key("Enter")
    assert battle["a"].effects == (Effect("hasted", ac=2, rounds=4, clock=0, since=1),)
    window.click(battle["a"], pygame.BUTTON_RIGHT)
    window.click("Lift: hasted (+2 AC) for 4 rounds")
    assert battle["a"].effects == ()


def test_in_a_zone_battle_a_burst_fills_the_zone_that_is_pointed_at(play):
    state = open_file("tavern-zones").scenario.setup
    hero = state.figures[0]
    wizard = replace(hero, stats=replace(hero.stats, initiative=99, **having("fire-burst")))
    window = play(Battle(RULE_SETS["siege"], state.with_figures([wizard])))
    window.settle()
    first_power(window)
    window.click(hero)
    zone = zones_of(state.terrain).at(hero.cell).cells
    hurt = {key for key, figure in window.state.figures.items() if figure.hp < figure.stats.hp}
    assert hurt == {key for key, figure in state.figures.items() if figure.cell in zone}


def test_the_log_says_what_a_save_halved(play):
    window = play(battle := fight(ROW, A=having("fire-burst")), **REAL_DICE)
    first_power(window)
    window.click("@G1")
    roll(window, 2, 19, 13)
    assert battle.log[-2:] == [
        "a takes 13 from fire burst",
        "b takes 6 (half of 13) from fire burst",
    ]


def test_cancel_puts_a_power_away_unused(play):
    window = play(battle := fight(ROW, A=having("fire-burst")))
    first_power(window)
    window.click("Cancel")
    assert (window.screen.tool, battle["A"].used) == (None, ())


def test_the_card_keeps_clear_of_the_area_being_aimed(play, monkeypatch):
    cards = []
    monkeypatch.setattr("game.ui.kit.cards._draw_part", lambda gui, rect, part: cards.append(rect))
    field = "\n".join(["A" + "." * 22 + "z", *["." * 24] * 14])
    window = play(fight(field, A=having("fire-burst")))
    first_power(window)
    window.hover("@J8")
    area = pygame.Rect(window.find("@G5"), (0, 0)).union(window.find("@M11"), (1, 1))
    assert not area.colliderect(cards[-1])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_after_the_fight_a_cleric_heals_until_its_uses_are_gone_and_rests(play, rules):
    battle = fight(ROW, rules=rules, A=having("heal"))
    battle.roll(Overrule(replace(battle["B"], hp=2)))
    assert battle.refusal(UseInFreeMode(0, UsePower(0, 1))).name == "fighting"
    battle.roll(StopFighting())
    window = play(battle, gm=True, **REAL_DICE)
    battle.cursor = 2  # It opened without a GM, and so began to roll initiative.
    battle.pending = None

    def choose(label):
        window.settle()
        window.click(battle["A"], pygame.BUTTON_RIGHT)
        window.click("Use a power…")
        window.click(label)

    for left in (2, 1):
        choose(f"Heal: {left} of 2 left")
        window.click(battle["B"])
        roll(window, 7)
    assert (battle["B"].hp, battle.state.round) == (16, 0)
    assert battle.refusal(UseInFreeMode(0, UsePower(0, 1))).name == "used up"
    choose("Rest: its powers come back")
    assert battle["A"].used == ()


def test_in_zones_the_list_gives_each_reach_in_full(play):
    window = play(zone_fight({"Yard": "A", "Hall": "b"}, A=having("healing-circle", "fire-burst")))
    window.click("Powers")
    assert {"Allies in its own zone", "Everyone in a zone up to two away"} <= set(window.texts())


def test_the_gm_button_stays_under_the_pointer_when_it_is_pressed():
    with BattleWindow.on(fight(ROW)) as window:
        window.click(place := window.find("GM"))
        assert window.match.gm and window.find("GM") == place


def test_the_menu_of_a_figure_with_many_effects_leaves_room_on_a_small_screen():
    battle = fight("A a")
    for name in ("blessed", "warded", "blinded"):
        battle.roll(LayEffect(battle["a"].id, Effect(name)))
    with BattleWindow.on(battle) as window:
        window.click("GM")
        window.click(battle["a"], pygame.BUTTON_RIGHT)
        assert window.find("Ping here")[1] - window.find("Attack with sword")[1] < 480
        window.click("Lift a condition or bonus…")
        window.click("Lift: warded")
        assert [effect.name for effect in battle["a"].effects] == ["blessed", "blinded"]


def test_the_prompt_has_a_button_for_every_condition(play):
    window = play(battle := fight("A...\n...b"), gm=True)
    window.click(battle["b"], pygame.BUTTON_RIGHT)
    window.click("Give a condition or bonus…")
    assert {condition.capitalize() for condition in CONDITIONS} <= set(window.texts())
    window.click("Slowed")
    window.click("Give")
    assert window.match.state.figures[battle["b"].id].conditions == {"slowed"}
