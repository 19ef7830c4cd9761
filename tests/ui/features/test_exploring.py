"""A lone player in a dungeon, in the window."""

import pygame
from msgspec.structs import replace

from game.board.markers import Markers, Note, Trap
from game.files.saves import read_save
from game.grid.cells import parse_cell
from game.rules.gm.overrides import Overrule
from game.ui.battle.match import Match
from game.ui.screens.battle.screen import BattleScreen
from tests.battle_window import BattleWindow
from tests.battles import fight
from tests.dungeons import dungeon

ELSEWISE = """
    # # # # # # # # # # # # # # # # # #
    # A B . . # . . . . . . . # # b . #
    # C . . . + . . . . . . . + ~ # . #
    # . . . . # . . . . . . a # c . d #
    # # # # # # # # # # # # # # # # # #
"""
STURDY = {"hp": 99}


def window_on(battle):
    return BattleWindow.on(battle, computer=["orcs"])


def go(window, *targets):
    for target in targets:
        window.click(target)
        window.settle()


def slay(window, letter):
    window.screen.give(Overrule(replace(window.match.battle[letter], status="dead")))
    window.wait(0.1, 2)


def test_a_set_piece_still_opens_with_initiative():
    with window_on(fight("A . . a", turn=None)) as window:
        assert window.state.round == 1 and window.state.computer_gm is None


def test_a_dungeon_from_the_first_click_to_the_result(tmp_path):
    pin = Note(parse_cell("H2"), "2", "Lair", "Secret", "Bones lie about.", gold=40)
    with window_on(dungeon(markers=Markers(notes=(pin,)), A=STURDY)) as window:
        assert window.shows("Exploring") and not window.match.can_undo
        go(window, "@B3", "@D4")
        assert window.shows("C alone") and str(window.match.battle["A"].at) == "B2"
        go(window, "C's place", "@F3")
        assert window.state.round and window.match.awaits_person
        window.key("Ctrl+Z")
        window.settle()
        assert not (window.state.round or window.state.open_doors)
        go(window, "@F3")
        slay(window, "a")
        assert window.shows("Victory: ") and window.app.top is window.screen
        go(window, "@J2")
        assert window.shows("Bones lie about.") and not window.shows("Lair")
        while not window.state.gold:
            window.key("E")
        assert window.shows("The party finds 40 gold")
        window.match.save(path := tmp_path / "delve.battle")
    with BattleWindow(BattleScreen(Match(read_save(path), path))) as window:
        assert window.shows("The story so far") and not window.shows("Adjust")
        go(window, "@N3")
        orc = next(each for each in window.state.standing() if each.side == "orcs")
        window.screen.give(Overrule(replace(orc, status="dead")))
        window.settle()
        assert window.shows("The dungeon is cleared") and not window.match.is_over
        go(window, "Leave")
        assert window.shows("Victory for heroes") and window.match.is_over


def test_two_dungeons_that_differ_only_in_what_is_unseen_look_alike():
    def frames(battle):
        seen = []
        with window_on(battle) as window:
            for step in ("@F3", "K", "@L3", "@P3", "Esc", "X", "@O2", "@O3", "@Q4"):
                window.click(step) if step[0] == "@" else window.key(step)
                window.settle()
                seen.append((step, window.texts(), pygame.image.tobytes(window.app.surface, "RGB")))
            return seen, [line.text for line in window.match.shown_log()]

    secrets = Markers(traps=(Trap(parse_cell("D4")),), notes=(Note(parse_cell("Q2"), "9"),))
    one, log = frames(dungeon(A=STURDY))
    other, other_log = frames(dungeon(ELSEWISE, markers=secrets, A=STURDY, b={"name": "a"}))
    assert log == other_log and "Round 1" in log
    for (step, words, pixels), (_, other_words, other_pixels) in zip(one, other, strict=True):
        assert words == other_words, step
        assert bool(pixels == other_pixels), step


def test_a_disguised_foe_is_the_same_to_a_lone_player_whatever_it_is_until_it_falls():
    def met(**stats):
        orc = dungeon()["a"].stats
        return window_on(dungeon(A=STURDY, a={"seen_as": "Priest", "stats": replace(orc, **stats)}))

    def seen(window):
        go(window, "@F3")
        window.hover(window.match.battle["a"])
        window.wait(1, 2)
        log = [line.text for line in window.match.shown_log()]
        token = window.screen.scene.token_for(window.state, window.match.battle["a"])
        texts = window.texts()
        window.click(window.match.battle["a"], pygame.BUTTON_RIGHT)
        window.click("Stat card")
        texts = *texts, *window.texts()
        window.key("Esc")
        return log, texts, token

    with met(name="Hermit", emblem="hood") as window:
        harmless = seen(window)
    with met(name="Ghoul", emblem="zombie", type="undead") as window:
        assert seen(window) == harmless and "Priest" in harmless[1]
        slay(window, "a")
        assert window.shows("Priest turns out to be Ghoul")
        assert window.match.battle["a"].name == "Ghoul"
