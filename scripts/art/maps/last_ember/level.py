"""What both levels share: masonry that gives way to rock, doors, light, and the key."""

import tomllib
from pathlib import Path

from game.files.maps.painting.building import solid_walls
from game.files.maps.painting.plan import Cell, Place, block
from game.files.toml.values import cell
from game.grid.cells import Cell as NamedCell
from scripts.art.plan import Plan, Sketch

FOLDER = "last-ember"
_SOLID = "#%S"


def dark_level(name: str, sketch: Sketch) -> Plan:
    plan = Plan(f"{FOLDER}/{name}", "squares", sketch.size)
    plan.properties["light"] = "dark"
    return plan


def walls(plan: Plan, sketch: Sketch) -> None:
    """'#' is masonry, '%' rock, D a door and S a secret one."""
    solid = sketch[_SOLID]
    hollow = set(plan.cells).difference(solid)
    face = [each for each in sketch["%"] if not hollow.isdisjoint(plan.around(each))]
    deep = [each for each in sketch["%"] if each not in face]
    plan.put("Bedrock", "bedrock", *sketch["%"])
    solid_walls(plan, sketch["#"], solid)
    plan.put("Masonry", "secret-door-across", *sketch["S"])
    for x, y in sketch["D"]:
        plan.put("Openings", "doorway-n" if (x - 1, y) in solid else "doorway-e", (x, y))
    plan.put("Rock face", "crag", *face)
    joints = [(a, b) for a in face for b in face if a < b and b in plan.around(a)]
    for across, down in (plan.middle(a, b) for a, b in joints if a[0] == b[0] or a[1] == b[1]):
        dx, dy = (plan.random.uniform(-0.16, 0.16) for _ in "xy")
        plan.drop(
            "Rock joints", "crag", (across + dx, down + dy), scale=plan.random.uniform(0.6, 1.05)
        )
    backs = [(a, b) for a in face for b in plan.around(a) if b in deep or b not in plan.cells]
    plan.drop("Rock tops", "bedrock", *(plan.middle(a, b, b, b) for a, b in backs), scale=0.6)


def glow(plan: Plan, radius: int, colour: str, *cells: Cell) -> None:
    for each in cells:
        plan.point("light", "", each, radius=radius, colour=colour)


def shine(plan: Plan, name: str, scale: float, *places: Place) -> None:
    """A painted pool of light, which the referee does not count."""
    plan.drop("Shine", name, *places, scale=scale)


def cobwebs(plan: Plan, corners: dict[str, list[Place]]) -> None:
    for way, places in corners.items():
        plan.drop("Cobwebs", f"cobweb-{way}", *places)


def add_key(plan: Plan) -> None:
    """The pins, traps and stairs that key.toml has for this level."""
    key = tomllib.loads(Path(__file__).with_name("key.toml").read_text("utf-8"))
    for entry in key[Path(plan.name).name]:
        word, name, at = entry.pop("class"), entry.pop("name"), cell(entry.pop("at"))
        if "cells" in entry:
            entry["cells"] = " ".join(_spelt_out(entry["cells"]))
        plan.point(word, name, at, **entry)


def _spelt_out(ranges: str) -> list[str]:
    """Each cell of blocks such as "A1-C3 D2"."""
    corners = (each.split("-") for each in ranges.split())
    blocks = (block(*cell(ends[0]), *cell(ends[-1])) for ends in corners)
    return [str(NamedCell(x, y)) for each in blocks for x, y in each]
