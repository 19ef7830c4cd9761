"""A coaching inn for battles by zones. Its upper floor is set apart, at the right."""

from game.files.maps.painting.building import thin_walls
from game.files.maps.painting.plan import Cell, block
from game.files.maps.painting.tiled_xml import DOOR, OPEN_DOOR, WINDOW
from scripts.art.plan import Plan

_WALLS = [
    [(4, 1), (19, 1), (19, 9), (12, 9)],
    [(4, 1), (4, 15), (12, 15), (12, 1)],
    [(21, 3), (27, 3), (27, 13), (21, 13), (21, 3)],
]
_GAPS = {
    ((4, 7), (4, 9)): OPEN_DOOR,
    ((12, 5), (12, 6)): OPEN_DOOR,
    ((12, 12), (12, 13)): DOOR,
    ((17, 9), (18, 9)): DOOR,
    ((4, 4), (4, 5)): WINDOW,
    ((4, 12), (4, 13)): WINDOW,
    ((14, 9), (15, 9)): WINDOW,
}
_PROPS: dict[str, list[Cell]] = {
    "bar": [(4, 3)],
    "kegs": [(4, 1), (5, 1), (8, 1)],
    "shelves-n": [(6, 1), (7, 1), (12, 1), (13, 1), (23, 3)],
    "round-table": [(5, 13), (10, 13), (10, 7), (5, 10), (25, 11)],
    "long-table-n": [(13, 7)],
    "long-table-e": [(11, 9)],
    "hearth-s": [(7, 14)],
    "hearth-n": [(15, 1)],
    "woodpile": [(6, 14), (12, 9)],
    "dining-table": [(14, 3)],
    "stairs": [(10, 1), (21, 3)],
    "barrels": [(11, 14), (18, 1), (3, 5), (18, 14)],
    "crates": [(26, 3), (18, 8)],
    "chest": [(26, 6), (21, 12)],
    "sacks": [(25, 3), (4, 14)],
    "well": [(17, 13)],
    "trough-e": [(3, 10)],
    "hay": [(3, 14), (12, 14), (13, 14)],
    "bush": [(3, 1), (0, 14), (3, 2)],
}
_ZONES = {
    "Front yard": ((0, 0), (3, 15)),
    "Common room": ((4, 1), (11, 14)),
    "Dining room": ((12, 1), (18, 8)),
    "Back yard": ((12, 9), (18, 15)),
    "Upper floor": ((21, 3), (26, 12)),
}


def inn() -> Plan:
    plan = Plan("inn", "squares", (28, 16))
    _floors(plan)
    _lights(plan)
    plan.furnish("Props", _PROPS)
    thin_walls(plan, "house", _WALLS, _GAPS)
    plan.drop("Torches", "torch", (3.76, 6.6), (3.76, 9.4), (11.76, 4), (12.24, 11.4), (21.24, 8))
    for name, (first, last) in _ZONES.items():
        plan.area("zone", name, first, last)
    plan.area("impassable", "", (20, 0), (20, 15))
    plan.area("deploy", "1", (0, 6), (2, 9))
    plan.area("deploy", "2", (13, 5), (17, 7))
    plan.area("stairs", "Stairs", (10, 1), (11, 1))
    plan.area("stairs", "Stairs", (21, 3), (22, 3))
    return plan


def _floors(plan: Plan) -> None:
    outdoors = block(0, 0, 19, 15)
    plan.brush("Grass", "grass", outdoors)
    plan.scatter("Dapple", {"sunlight": 16, "shade": 12}, block(0, 0, 17, 15), scale=2.5)
    road, yard = block(1, 0, 1, 15) + block(0, 3, 0, 12), block(12, 10, 17, 13)
    plan.brush("Dirt", "dirt", [*road, *block(2, 4, 2, 11), *yard, (17, 9), *block(15, 14, 16, 15)])
    plan.pave("Paving", "cobbles", block(0, 6, 3, 9))
    for room in ("Common room", "Dining room", "Upper floor"):
        first, last = _ZONES[room]
        plan.pave("Paving", "planks", block(*first, *last))
    rugs = {"hearth-rug": [(6, 12), (22, 7)], "dining-rug": [(13, 2)], "mat": [(6, 2)]}
    plan.furnish("Rugs", rugs)
    plan.scatter("Wear", {"shade": 10}, block(5, 2, 10, 13) + block(22, 4, 25, 11), scale=1.6)
    verges = [*block(3, 0, 18, 0), *block(3, 15, 14, 15), *block(18, 10, 18, 15)]
    plan.scatter("Clutter", {"flowers": 14, "tussock": 18}, verges)
    plan.scatter("Clutter", {"pebbles": 6, "straw": 8, "puddle": 2}, road + yard)
    plan.scatter("Clutter", {"straw": 6}, block(4, 6, 6, 9))
    plan.drop("Clutter", "spill", (8.3, 5.2), (6.4, 10.5), (16.4, 6.6))
    plan.drop("Clutter", "cards", (9.6, 7.9), (24.6, 11.6))
    plan.drop("Clutter", "stool", (9.3, 11.2), (15.5, 7.6), (23.6, 12.3))
    plan.drop("Clutter", "bedroll", (22, 5.6), (22, 10.6), (26, 8.2), (26, 9.8), scale=1.7)
    plan.drop("Clutter", "coins", (25.8, 6.6))
    plan.drop("Clutter", "pot", (12.5, 8.5), (26.5, 12.5), (9.5, 1.5))


def _lights(plan: Plan) -> None:
    plan.drop("Light", "firelight-s", (8, 14.9), scale=2.2)
    plan.drop("Light", "firelight-n", (16, 1.1), scale=1.8)
    plan.drop("Light", "firelight-e", (3.9, 6.6), (3.9, 9.4), (11.9, 4))
    plan.drop("Light", "firelight-w", (12.1, 11.4), (21.1, 8))
    plan.drop("Light", "firelight", *map(plan.centre, _PROPS["round-table"]), scale=0.9)
