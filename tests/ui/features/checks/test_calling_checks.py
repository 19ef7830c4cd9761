import pygame

from game.rules.gm.between_fights import StopFighting
from game.rules.siege.checks import CallCheck
from tests.battles import fight

ROOM = "AB....\n......\n.....c"
SAGE = {"level": 6, "abilities": {"wis": 14}, "primes": ("wis",)}


def called(battle):
    return battle.records[-1].command


def roll(window, *dice):
    for die in dice:
        window.type(str(die))
        window.key("Enter")


def test_two_clicks_call_for_a_check_from_one_figure(table):
    window = table(battle := fight(ROOM, A=SAGE))
    window.click(battle["A"], pygame.BUTTON_RIGHT)
    window.click("Wis")
    assert called(battle) == CallCheck((0,), "wis") and "a Wis check (Average)" in battle.log[-1]
    assert window.shows("Wis check") and window.shows("needs 8")


def test_two_clicks_call_for_a_check_from_the_party_in_free_mode(table):
    battle = fight(ROOM)
    battle.roll(StopFighting())
    window = table(battle)
    window.click("Call for a check")
    window.click("Dex")
    assert called(battle) == CallCheck((0, 1), "dex")


def test_the_difficulty_and_who_rolls_can_be_changed(table):
    window = table(battle := fight(ROOM))
    window.key("Shift+C")
    for label in ("Heroic", "B", "Orcs", "Con"):
        window.click(label)
    assert called(battle) == CallCheck((0, 2), "con", "Heroic")


def test_typed_dice_fill_the_results_with_the_hardest_difficulty_met(table):
    window = table(fight(ROOM, A=SAGE), "heroes")
    window.key("Shift+C")
    window.click("Wis")
    roll(window, 14)
    assert window.shows("Meets Heroic") and window.shows("1 still to roll")
    roll(window, 15)
    assert window.shows("Only Easy") and window.shows("1 of 2 succeeded")
    assert [(mark.die, mark.success) for mark in window.screen.moment.marks] == [
        ("14", True),
        ("15", False),
    ]


def test_only_primes_try_a_non_proficient_check(table):
    window = table(battle := fight(ROOM, A=SAGE), "heroes")
    window.key("Shift+C")
    window.click("Non-Proficient")
    window.click("Str")
    assert window.shows("Str is not a Prime") and not battle.pending
    window.click("Wis")
    roll(window, 12)
    assert window.shows("May not try") and " fails a " in battle.log[-1]
    assert battle.log[-1].endswith("12, needs 16")


def test_the_results_go_with_undo_come_back_with_redo_and_can_be_put_away(table):
    window = table(battle := fight(ROOM))
    window.key("Shift+C")
    window.key("1")
    window.key("Ctrl+Z")
    assert not window.shows("succeeded") and battle.log == []
    window.key("Ctrl+Shift+Z")
    assert window.shows("of 2 succeeded")
    window.click("Put the results away")
    assert not window.shows("of 2 succeeded")


def test_classic_checks_take_a_challenge_level(table):
    window = table(battle := fight(ROOM, house={"checks": "classic"}))
    window.key("Shift+C")
    assert not window.shows("Non-Proficient")
    window.click("More", times=2)
    window.click("Int")
    assert called(battle) == CallCheck((0, 1), "int", challenge=2)


def test_no_one_chosen_is_refused_with_the_reason(table):
    window = table(battle := fight(ROOM))
    window.key("Shift+C")
    window.click("Heroes")
    window.click("Str")
    assert window.shows("Choose who is to roll") and not battle.records


def test_a_player_calls_for_no_checks_and_sees_no_hidden_figures_roll(table):
    battle = fight(ROOM, c={"hidden": True})
    battle.roll(CallCheck((2,), "dex"), 19)
    window = table(battle, gm=False)
    assert not window.shows("Dex check") and not window.screen.moment.marks
    window.click(battle["B"], pygame.BUTTON_RIGHT)
    assert window.shows("Stat card") and not window.shows("Call for")


def test_the_house_rules_are_changed_from_the_battles_menu(table):
    window = table(battle := fight(ROOM), gm=False)
    for label in ("Menu", "House rules…", "Moves and turns", "Always 5", "Done"):
        window.click(label)
    assert battle.state.house.diagonals == "5"
    assert window.shows("Diagonals: Always 5 (was 5, 10, 5)")
    window.key("Ctrl+Z")
    assert battle.state.house.diagonals == "5-10-5"


def test_esc_puts_the_results_away_before_it_opens_the_menu(table):
    window = table(battle := fight(ROOM))
    window.click(battle["A"], pygame.BUTTON_RIGHT)
    window.click("Wis")
    window.settle()
    window.key("Esc")
    assert not window.shows("of 1 succeeded") and not window.shows("Leave the battle")
    window.key("Esc")
    assert window.shows("Leave the battle")


def test_the_longest_verdict_is_shown_in_full(table):
    window = table(battle := fight(ROOM, A=SAGE), "heroes")
    window.click(battle["A"], pygame.BUTTON_RIGHT)
    window.click("Wis")
    roll(window, 17)
    assert "Meets Legendary" in window.texts()


def test_the_results_cover_a_crowd_of_others_sooner_than_one_who_rolled(table):
    rows = ["." * 26] * 12 + ["..A........abcde..........", "...........fghij.........."]
    window = table(battle := fight("\n".join(rows)))
    window.key("Shift+C")
    window.click("Dex")
    assert window.find(battle["A"])[0] < window.find("Dex check")[0] - 40
