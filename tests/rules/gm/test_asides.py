"""The pen's and the dice roller's commands."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.dice import parse_dice
from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.sketch import DOTS, LONGEST_STROKE, MOST_POINTS, MOST_STROKES, Stroke
from game.battle.model.state import MapName
from game.board.markers import Light, Markers
from game.files.save_checks import checked_battle
from game.grid.cells import Cell
from game.rules.commands import Strike
from game.rules.gm.asides import Draw, Erase, ThrowDice
from game.rules.log.narration import narrate
from game.rules.players.memory import Chronicle
from game.rules.players.view import players_view
from game.rules.setup.other_maps import GoToMap, made_ready
from game.rules.visibility.fog_of_war import BrushFog, SetFog
from tests.battles import Fight, fight, reloaded

ACROSS = Stroke(((DOTS // 2, DOTS // 2), (5 * DOTS, DOTS // 2)), "red")
NOTE = Stroke(((DOTS, DOTS // 2),), "white", secret=True)
D20 = parse_dice("d20")


def on_the_table(battle):
    return players_view(battle.rules, battle.state, Chronicle(battle).memory())


def last_lines(battle):
    return [*narrate(battle.states[-2], battle.records[-1].events)]


def thrown(battle, dice=D20, secret=False):
    battle.play(ThrowDice(dice, secret))
    [event] = battle.records[-1].events
    return event.throw


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_no_throw_changes_the_fights_dice_or_the_other_kind_of_throw(rules):
    plain, busy = fight("Aa", rules=rules), fight("Aa", rules=rules)
    secrets = [thrown(busy, secret=True).total for _ in range(8)]
    shown = [thrown(busy).total for _ in range(8)]
    assert shown != secrets and len(set(shown)) > 3
    assert shown != [D20.roll(plain.state.seed, count) for count in range(8)]
    for battle in (plain, busy):
        battle.play(Strike(1))
    assert plain.records[-1] == busy.records[-1]
    assert [thrown(plain).total for _ in range(8)] == shown


def test_undo_and_reloading_never_throw_afresh(tmp_path):
    battle, dice = fight("Aa"), parse_dice("10d100")
    first, second = thrown(battle, dice), thrown(battle, dice)
    battle.undo()
    assert thrown(reloaded(battle, tmp_path), dice) == thrown(battle, dice) == second != first


def test_throws_are_fair():
    battle, dice = fight("Aa"), parse_dice("100d6")
    counts = Counter(face for _ in range(30) for face in thrown(battle, dice).faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6] and all(430 < n < 570 for n in counts.values())


def test_a_secret_throw_is_for_the_gms_log_alone():
    battle = fight("Aa")
    battle.play(SetFog(FogRules()))
    before = on_the_table(battle)
    thrown(battle, secret=True)
    assert [line.for_gm for line in last_lines(battle)] == [True]
    assert on_the_table(battle).after(before) is before
    assert view(battle.state, "heroes") == view(battle.states[-2], "heroes")
    throw = thrown(battle, parse_dice("3d6+2"))
    a, b, c = throw.faces
    assert on_the_table(battle).news == (f"Rolled 3d6+2: {a} + {b} + {c} + 2 = {a + b + c + 2}",)


def test_the_players_have_a_stroke_as_far_as_they_know_the_ground():
    battle = fight("A....a")
    for command in (SetFog(FogRules(sight=10)), Draw(NOTE), Draw(ACROSS)):
        battle.play(command)
    [piece] = on_the_table(battle).state.sketch
    assert piece.points[0] == ACROSS.points[0] and 2.9 <= piece.points[-1][0] / DOTS <= 3
    assert view(battle.state, "heroes").sketch == (ACROSS,)
    battle.walk("B1 C1 D1")
    assert on_the_table(battle).state.sketch == (ACROSS,)


def test_each_map_keeps_its_own_sketch_through_a_save(tmp_path):
    battle = fight("A....a", turn=None)
    below = made_ready(battle.state, replace(battle.state, map=MapName("below")))
    for command in (Draw(ACROSS), GoToMap("below", below), Draw(NOTE), Draw(ACROSS), Erase((1,))):
        battle.play(command)
    battle = reloaded(battle, tmp_path)
    assert battle.state.sketch == (NOTE,)
    battle.play(GoToMap(""))
    assert battle.state.sketch == (ACROSS,)


@pytest.mark.parametrize(
    ("sketch", "points", "words"),
    [
        ((), (), "1 to 500 points"),
        ((), ((0, 0),) * (LONGEST_STROKE + 1), "1 to 500 points"),
        ((), ((-1, 0),), "off the map"),
        ((NOTE,) * MOST_STROKES, ((0, 0),), "no more drawing"),
        ((Stroke(((0, 0),) * 500, "red"),) * (MOST_POINTS // 500), ((0, 0),), "no more drawing"),
    ],
)
def test_a_sketch_is_bounded_in_play_and_in_a_save(sketch, points, words):
    battle, stroke = fight("A....a"), Stroke(points, "red")
    assert words in battle.rules.check(replace(battle.state, sketch=sketch), Draw(stroke)).reason
    with pytest.raises(ValueError, match=words):
        checked_battle(battle.rules, replace(battle.state, sketch=(*sketch, stroke)), [])


def in_the_dark(picture, *lights, **changes):
    state = fight(picture, **changes).state
    terrain = replace(state.terrain, markers=Markers("dark", lights))
    return Fight(replace(state, terrain=terrain), [], None)


@pytest.mark.parametrize(
    ("picture", "lights", "traits", "is_seen"),
    [
        ("A#..a", (), {}, False),
        ("A#..a", (Light(Cell(2, 0)),), {}, True),
        ("A#..a", (), {"darkvision": "60"}, False),
        ("A...a", (), {"darkvision": "60"}, True),
    ],
)
def test_revealed_darkness_shows_its_ground_but_only_the_figures_that_can_be_made_out(
    picture, lights, traits, is_seen
):
    battle = in_the_dark(picture, *lights, A={"traits": traits})
    battle.play(SetFog(FogRules("nobody")))
    battle.play(BrushFog(pack_cells(np.ones((1, 5), bool)), Veil.REVEALED))
    table = on_the_table(battle)
    assert table.on_show.all() and (1 in table.state.figures) == is_seen


def test_the_log_does_not_say_that_sight_in_the_dark_has_no_limit():
    battle = in_the_dark("A.a")
    battle.play(SetFog(FogRules()))
    text = "GM: fog of war is on, the party sees by light and darkvision"
    assert [line.text for line in last_lines(battle)] == [text]
