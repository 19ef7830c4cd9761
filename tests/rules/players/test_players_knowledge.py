"""The players' side, their names for figures, and their memory of the terrain."""

import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import TerrainChanged
from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.numbering import numbered
from game.battle.model.powers import Power
from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import Side
from game.board.terrain import Barrier, Ground
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.grid.cells import Cell
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn
from game.rules.gm.changes import ChangeTerrain
from game.rules.gm.overrides import AddFigures, Newcomer, Overrule, SetDoor
from game.rules.gm.players_side import NameFigure, NameOnSight, SetPlayers
from game.rules.players.names import public_effect
from game.rules.rounds.reordering import GiveTurn
from game.rules.visibility.fog_of_war import BrushFog, SetFog, in_sight
from game.ui.screens.editor.model.barriers import add_portal
from tests.battles import fight
from tests.players import shown

MONSTER = {"cr": "1"}
GAZE = Power(
    "Vampire's gaze", range=30, effect=Effect("enthralled", attack=-1), duration=parse_dice("2")
)


def foggy(picture, sight=None, **changes):
    battle = fight(picture, **changes)
    battle.states[0] = battle.state.with_figures(numbered([*battle.state.figures.values()]))
    battle.play(SetFog(FogRules(sight=sight)))
    return battle


def names(battle):
    return [figure.name for figure in shown(battle).state.figures.values()]


def named(*names):
    return {letter: {"name": name} for letter, name in zip("abcd", names, strict=False)}


def test_strangers_are_numbered_by_what_they_are_seen_as():
    kinds = named("Ghoul", "Wight", "Wight", "Imp")
    kinds["d"] |= {"seen_as": "Winged thing"}
    assert names(foggy("Aabcd", **kinds)) == [
        "A",
        "Creature 1",
        "Creature 2",
        "Creature 3",
        "Winged thing",
    ]
    assert names(foggy("Aa.\n...", a={"size": "large"})) == ["A", "Large creature"]


def test_a_name_is_revealed_for_the_whole_kind_but_not_for_one_in_disguise(tmp_path):
    battle = foggy("Aabcd", **named("Wight", "Wight", "Wight", "Ghoul"))
    battle.play(NameFigure(1, "Old man", alone=True))
    battle.play(NameFigure(3, None))
    assert names(battle) == ["A", "Old man", "Wight 1", "Wight 2", "Creature 4"]
    write_save(tmp_path / "a.battle", SavedBattle("A", battle, MapArt(), {}, {}))
    assert names(read_save(tmp_path / "a.battle").battle) == names(battle)
    battle.play(NameFigure(1, None))
    assert names(battle)[1] == "Wight 3"
    battle.undo()
    battle.play(NameOnSight(True))
    assert names(battle) == ["A", "Old man", "Wight 1", "Wight 2", "Ghoul"]


def test_an_unseen_namesake_gives_none_of_the_party_a_number():
    battle = foggy("A#a", A={"name": "Wolf"}, a={"name": "Wolf"})
    assert (battle["A"].name, names(battle)) == ("Wolf 1", ["Wolf"])


def test_a_strangers_power_and_its_effect_are_named_once_it_is():
    battle = foggy("Aa", turn="a", a={"name": "Vampire", "powers": (GAZE,)})
    for news, effect in (
        ("Creature uses a power", "weakened"),
        ("Vampire uses Vampire's gaze", "enthralled"),
    ):
        battle.play(UsePower(0, 0))
        assert (shown(battle).news, public_effect(battle.state, GAZE.effect)) == ((news,), effect)
        battle.undo()
        battle.play(NameFigure(1, None))


def test_the_party_is_the_first_side_that_is_not_all_monsters():
    def party(**changes):
        return with_party_chosen(fight("Aa", **changes).state).party

    assert (party(), party(A=MONSTER), party(A=MONSTER, a=MONSTER)) == ("heroes", "orcs", None)
    chosen = replace(fight("Aa", A=MONSTER).state, players="heroes")
    assert with_party_chosen(chosen).party == "heroes"


@pytest.mark.parametrize(
    ("sides", "party"),
    [
        ("red:ccc", "red"), ("red:mcc", None), ("red:mmc blue:m", None),
        ("red:ccm blue:mm", "red"), ("red:m blue:ccm", "blue"), ("red:mm blue:", "blue"),
        # A villain with an ogre looks just like a ranger with a wolf.
        ("red:cm blue:cc", None), ("red:cm blue:m", None), ("red:ccm blue:c", None),
        ("red:cmm blue:c", None), ("red:cm Heroes:cc", "Heroes"), ("red:c party:cmm", "party"),
        ("heroes:cm blue:m", "heroes"), ("red:cm players:", "players"),
    ],
)  # fmt: skip
def test_a_villain_does_not_make_a_lair_the_party_nor_a_pet_the_party_a_lair(sides, party):
    """Each side has its characters (c) and monsters (m)."""
    state, kinds = (
        fight("cm", turn=None, m=MONSTER).state,
        dict(s.split(":") for s in sides.split()),
    )
    members = [(side, "cm".index(kind)) for side in kinds for kind in kinds[side]]
    figures = {n: replace(state.figures[k], id=n, side=s) for n, (s, k) in enumerate(members)}
    state = replace(state, sides=tuple(map(Side, kinds)), figures=figures)
    assert with_party_chosen(state).party == party


def test_a_result_goes_after_the_next_round():
    battle = foggy("Aa", turn="a", a={"powers": (GAZE,)})
    battle.play(UsePower(0, 0))
    told = {}
    while battle.state.round < 4:
        told[battle.state.round] = "Creature uses a power" in shown(battle).news
        battle.play(EndTurn())
    assert told == {1: True, 2: True, 3: False}


def test_with_no_party_a_character_who_joins_the_monsters_does_not_make_them_one():
    battle = foggy("a..", turn=None, a=MONSTER)
    battle.play(SetPlayers(""))
    priest = replace(battle["a"].stats, name="Priest", cr=None)
    battle.play(AddFigures("orcs", (Newcomer(priest, Cell(1, 0)),)))
    assert (battle.state.party, shown(battle).known.any()) == (None, False)


def test_another_side_starts_with_nothing_that_the_last_had_seen():
    battle = foggy("A.#.a")
    battle.play(SetPlayers("orcs"))
    assert shown(battle).known[0].tolist() == [False, False, False, True, True]
    assert names(battle) == ["a"]


def test_the_log_says_what_of_the_fog_has_changed():
    battle = foggy("Aa", 30)
    for rules in (FogRules(sight=60), FogRules("acting", 60), FogRules("acting"), None):
        battle.play(SetFog(rules))
    assert battle.log == [
        "GM: fog of war is on, sight reaches 30 ft",
        "GM: sight reaches 60 ft",
        "GM: the acting figure lifts the fog",
        "GM: sight has no limit",
        "GM: fog of war is off",
    ]


@pytest.mark.parametrize("slant", [0, 37])
def test_a_door_cut_in_a_long_wall_is_known_only_when_that_part_is_seen(slant):
    wall = Barrier("wall", ((0, 256), (2560, 256 + slant)))
    battle = foggy("A.........\n.........a", 10, barriers=[wall])
    battle.play(BrushFog(pack_cells(~in_sight(battle.state)), Veil.EXPLORED))
    before = shown(battle).state.terrain
    span = tuple((x * 256, 256 + round(slant * x / 10)) for x in (7, 8))
    cut = add_portal(battle.state.terrain, Barrier("door", span))
    battle.play(ChangeTerrain(TerrainChanged(barriers=cut.barriers)))
    assert not shown(battle).state.terrain.doors()
    assert slant or shown(battle).state.terrain == before
    battle.play(Overrule(replace(battle["A"], at=Cell(7, 0))))
    assert [door.points for door in shown(battle).state.terrain.doors().values()] == [span]


def test_ground_that_changes_behind_a_thin_wall_stays_as_it_was():
    battle = foggy("A..a", barriers=[Barrier("door", ((256, 0), (256, 256)), open=True)])
    battle.play(SetDoor(0, False))
    battle.play(ChangeTerrain(TerrainChanged(((Cell(1, 0), Ground.DIFFICULT),))))
    assert shown(battle).state.terrain.ground_at(Cell(1, 0)) == Ground.FLOOR
    battle.play(SetDoor(0, True))
    assert shown(battle).state.terrain.ground_at(Cell(1, 0)) == Ground.DIFFICULT


@pytest.mark.parametrize("beyond", [".", "#"])
def test_a_path_keeps_to_explored_ground_whatever_lies_beyond(beyond):
    battle = foggy(f"A{beyond}...\n.....\n....a")
    unknown = in_sight(battle.state) & False
    unknown[0, 1] = True
    battle.play(BrushFog(pack_cells(~unknown), Veil.REVEALED))
    battle.play(BrushFog(pack_cells(unknown), Veil.HIDDEN))
    paths = battle.rules.safest_paths(shown(battle).for_moving)
    assert Cell(1, 0) not in paths[Cell(2, 0)]


def test_an_unseen_turn_explores_nothing_when_only_the_acting_figure_sees():
    battle = fight("A.#.a#B.", turn="A")
    battle.play(SetFog(FogRules("acting")))
    before = battle.state.fog
    battle.play(GiveTurn(battle["a"].id))
    assert battle.state.fog == before
