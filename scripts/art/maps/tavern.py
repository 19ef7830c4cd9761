"""A roadside inn between its front yard and its back yard."""

from game.files.maps.painting.building import meadow, thin_walls
from game.files.maps.painting.plan import Cell, block
from game.files.maps.painting.tiled_xml import DOOR, OPEN_DOOR, WINDOW
from scripts.art.plan import Plan

_WALLS = [
    [(3, 1), (21, 1), (21, 6), (14, 6)],
    [(3, 1), (3, 13), (20, 13), (20, 6)],
    [(14, 1), (14, 6)],
    [(14, 13), (14, 8), (20, 8)],
    [(18, 1), (18, 6)],
]
_GAPS = {
    ((3, 6), (3, 8)): OPEN_DOOR,
    ((14, 2), (14, 3)): OPEN_DOOR,
    ((14, 10), (14, 11)): OPEN_DOOR,
    ((15, 6), (16, 6)): DOOR,
    ((17, 8), (18, 8)): DOOR,
    ((18, 3), (18, 4)): DOOR,
    ((20, 7), (20, 8)): DOOR,
    ((21, 3), (21, 4)): DOOR,
    ((3, 3), (3, 4)): WINDOW,
    ((3, 10), (3, 11)): WINDOW,
    ((5, 1), (6, 1)): WINDOW,
    ((16, 1), (17, 1)): WINDOW,
    ((5, 13), (6, 13)): WINDOW,
    ((11, 13), (12, 13)): WINDOW,
    ((16, 13), (17, 13)): WINDOW,
    ((20, 10), (20, 11)): WINDOW,
}
_PROPS: dict[str, list[Cell]] = {
    "bar": [(8, 3)],
    "kegs": [(8, 1), (9, 1), (12, 1)],
    "shelves-n": [(10, 1), (11, 1), (17, 1), (19, 1)],
    "shelves-s": [(18, 12)],
    "round-table": [(4, 3), (6, 4), (11, 6), (4, 11), (12, 11), (8, 8), (6, 11)],
    "long-table-n": [(7, 6), (4, 9), (4, 1)],
    "long-table-e": [(11, 8)],
    "hearth-s": [(8, 12)],
    "woodpile": [(7, 12), (21, 12)],
    "dining-table": [(15, 10)],
    "stove": [(15, 1)],
    "worktop": [(15, 4)],
    "stairs": [(18, 6)],
    "barrels": [(13, 1), (13, 12), (20, 1), (18, 5), (2, 4), (21, 5)],
    "crates": [(20, 5), (23, 2)],
    "sacks": [(18, 1), (19, 5), (17, 5)],
    "well": [(22, 9)],
    "trough-e": [(2, 9)],
    "hay": [(2, 12), (23, 1)],
    "bush": [(0, 0), (9, 0), (10, 0), (22, 13), (14, 13), (0, 13), (23, 11)],
    "oak": [(23, 13)],
}
_ROOMS = {
    "Front yard": ((0, 0), (2, 13)),
    "Common room": ((3, 1), (13, 12)),
    "Kitchen": ((14, 1), (17, 5)),
    "Store": ((18, 1), (20, 5)),
    "Passage": ((14, 6), (19, 7)),
    "Dining room": ((14, 8), (19, 12)),
    "Back yard": ((20, 6), (23, 13)),
}


def tavern() -> Plan:
    plan = Plan("tavern", "squares", (24, 14))
    _floors(plan)
    _lights(plan)
    plan.furnish("Props", _PROPS)
    thin_walls(plan, "house", _WALLS, _GAPS)
    plan.drop("Torches", "torch", (2.76, 5.6), (2.76, 8.4), (20.24, 6.6), (14.6, 7.76))
    plan.drop("Torches", "torch", (3.24, 4.8), (13.76, 4.8), (13.76, 9), (19, 8.24))
    plan.area("deploy", "1", (3, 5), (5, 8))
    plan.area("deploy", "2", (12, 4), (13, 10))
    plan.area("objective", "Behind the bar", (9, 2), (11, 2))
    for name, (first, last) in _ROOMS.items():
        plan.area("zone", name, first, last)
    return plan


def _floors(plan: Plan) -> None:
    meadow(plan)
    yard = [*block(21, 2, 22, 8), *block(20, 6, 20, 8), (23, 6), (23, 7), (21, 9), (22, 9)]
    plan.brush("Dirt", "dirt", [*block(0, 2, 1, 11), (1, 0), (1, 1), (1, 12), (1, 13), *yard])
    plan.pave("Paving", "cobbles", block(0, 5, 2, 8))
    plan.pave("Paving", "planks", block(3, 1, 19, 12))
    plan.pave("Paving", "flagstones", block(14, 1, 20, 5))
    plan.drop("Wear", "dirt", *((x + 0.4, y) for x in (0, 1, 2) for y in (4.7, 9.3)), scale=0.8)
    rugs = {"hearth-rug": (7, 10), "dining-rug": (14, 9), "runner": (15, 7), "mat": (10, 2)}
    plan.furnish("Rugs", {name: [cell] for name, cell in rugs.items()})
    plan.scatter("Wear", {"shade": 14}, block(4, 2, 19, 11), scale=1.6)
    verges = [*block(3, 0, 23, 0), *block(3, 13, 21, 13), *block(21, 10, 23, 12)]
    plan.scatter("Clutter", {"flowers": 16, "tussock": 20}, verges)
    plan.scatter("Clutter", {"pebbles": 6, "straw": 6, "puddle": 2}, block(0, 0, 1, 13) + yard)
    plan.scatter("Clutter", {"straw": 5}, block(18, 2, 20, 4))
    plan.scatter("Clutter", {"straw": 7}, block(3, 4, 6, 8))
    plan.drop("Clutter", "cards", (6.9, 5.1), (11.6, 10.6))
    plan.drop("Clutter", "spill", (9.3, 5.2), (5.4, 10.5), (12.4, 7.6))
    plan.drop("Clutter", "stool", (7.7, 10.9), (10.3, 11.2), (6.6, 1.7), (16.8, 3.6))
    plan.drop("Clutter", "pot", (14.4, 1.5), (14.4, 5.5), (19.5, 12.5), (14.5, 12.5), (20.5, 2.3))


def _lights(plan: Plan) -> None:
    plan.drop("Light", "firelight-s", (9, 12.9), scale=2.4)
    plan.drop("Light", "firelight-n", (15.5, 1.1), (19, 8.1), scale=1.1)
    plan.drop("Light", "firelight-e", (2.9, 5.6), (2.9, 8.4), (13.9, 4.8), (13.9, 9))
    plan.drop("Light", "firelight-w", (20.1, 6.6), (3.1, 4.8))
    plan.drop("Light", "firelight-s", (14.6, 7.9), scale=0.9)
    tables = [plan.centre(cell) for cell in _PROPS["round-table"]]
    plan.drop("Light", "firelight", *tables, (9, 3.4), (12, 3.4), (17, 10.5), scale=0.9)
