"""Moves and doors in words that need no feet."""

from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.board.terrain import DoorId
from game.grid.cells import Feet
from game.rules.spaces.words import by_zones, place_name, words_of
from game.rules.spaces.zone_space import ZONE_FEET, ZoneSpace

_BY_WAY_OF = {
    "open": "Across to",
    "door": "Through the door to",
    "window": "Through the window to",
    "stairs": "By the stairs to",
}


def legs(view: State, move: MovePlan) -> list[str]:
    """A line for each step of the acting figure's move."""
    space, lines, here = ZoneSpace(view), [], view.current()[0].cell
    for to in move.path:
        assert not isinstance(to, str)
        if link := space.ways.link(here, to):
            opens = link.kind == "door" and link.doors - view.open_doors
            way = "Opens the door to" if opens else _BY_WAY_OF[link.kind]
            lines.append(f"{way} {place_name(view, to)}")
        else:
            lines.append("Break off" if move.feet else f"A free step inside {place_name(view, to)}")
        here = to
    return lines


def door_name(view: State, door: DoorId) -> str:
    """By where it leads from the acting figure's zone."""
    space = ZoneSpace(view)
    exits = space.zones.exits[space.zone(view.current()[0].at).id]
    beyond = (space.zones.all[link.zones[1]].name for link in exits if door in link.doors)
    return next((f"the door to {name}" for name in beyond), "the door")


def cost_text(view: State, feet: Feet) -> str:
    """So much of the acting figure's movement, on any kind of map."""
    return words_of(view).distance(view.current()[0], feet)


def range_text(view: State, plan: AttackPlan) -> str:
    if not by_zones(view):
        return f"{plan.feet} ft"
    return ("same zone", "next zone", "two zones")[plan.feet // ZONE_FEET]
