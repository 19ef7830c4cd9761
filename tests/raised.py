"""Battles on raised ground and in water, for tests."""

from msgspec.structs import replace

from game.board.terrain import Area, Ground
from tests.battles import Fight, cells, state_of
from tests.boards import terrain_from

FLYER = {"fly": 60}


def uneven(picture, layout="square", *, up=None, stairs="", water="", deep="", turn="A", **changes):
    """As `fight`. `up` gives the cells that are raised by each number of feet."""
    terrain, places = terrain_from(picture, layout)
    terrain = terrain.with_heights({c: feet for feet, at in (up or {}).items() for c in cells(at)})
    wet = dict.fromkeys(cells(water), Ground.DIFFICULT_WATER)
    wet |= dict.fromkeys(cells(deep), Ground.IMPASSABLE_WATER)
    areas = (Area("stairs", "Steps", cells(stairs)),) if stairs else ()
    terrain = replace(terrain.with_ground(wet), areas=areas)
    return Fight(state_of(terrain, places, **changes), sorted(places), turn)
