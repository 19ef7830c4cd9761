"""Small dungeons for a lone player, drawn as in battles.py. Each orc is a group of its own."""

from msgspec.structs import replace

from game.board.markers import Markers
from game.grid.cells import parse_cell
from game.rules.key.computer_gm import Explore, Proceed, duty
from game.rules.key.marching import March, marching_order
from tests.battles import Fight, state_of
from tests.boards import terrain_from

HALLS = """
    # # # # # # # # # # # # # # # # # #
    # A B . . # . . . . . . . # . . . #
    # C . . . + . . . . . . . + . . . #
    # . . . . # . . . . . . a # . . b #
    # # # # # # # # # # # # # # # # # #
"""


def dungeon(picture=HALLS, *, markers=Markers(), doors=(), areas=(), objective=None, **changes):  # noqa: B008
    """Before the computer takes it over. `doors` are changes to each door in turn."""
    terrain, places = terrain_from(picture)
    flags = [*doors, *[{}] * len(terrain.barriers)]
    barriers = tuple(replace(door, **each) for door, each in zip(terrain.barriers, flags))  # noqa: B905
    terrain = replace(terrain, barriers=barriers, markers=markers, areas=areas)
    for letter in filter(str.islower, places):
        changes[letter] = {"group": letter} | changes.get(letter, {})
    state = replace(state_of(terrain, places, **changes), objective=objective)
    return Fight(state, sorted(places), None)


def play(battle, command):
    """With all that the computer GM then does."""
    battle.play(command)
    while duty(battle.state):
        battle.play(Proceed())
    return battle


def explored(*picture, **changes):
    return play(dungeon(*picture, **changes), Explore())


def marching(battle, to=None, **door):
    keys = tuple(figure.id for figure in marching_order(battle.state))
    return March(keys, to and parse_cell(to), **door)


def march(battle, to=None, **door):
    return play(battle, marching(battle, to, **door))
