"""A crypt: a pillared hall, with tombs and guard rooms round it and a hidden way to the vault."""

from game.files.maps.painting.building import solid_walls
from game.files.maps.painting.plan import Cell
from game.files.maps.painting.tiled_xml import DOOR, OPEN_DOOR
from scripts.art.plan import Plan, Sketch

# '#' wall, S secret door, D door, L locked door, P pillar, r rubble, u urns, * brazier
_SKETCH = Sketch("""
    # # # # # # # # # # # # # # # # # # # # # # # # # #
    # . . . . # # # u . . . . . . . . u # # # . . . . #
    # . . . . D . . . . . . . . . . . . . . S . . . . #
    # . . . . # # # . . . . . . . . . r # # # u . . . #
    # # . . # # # # # # # # . . # # # # # # # # # L # #
    # # . . # # # r . . . . . . . . . . # # * . . . . #
    # . . . . # # . . P . . P . . P . . # # . . . . . #
    # . . . . . . . . . . . . . . . . . . . . . . . . #
    # . . . . . . . . . . . . . . . . . . . . . . . . #
    # . . . . # # . . P . . P . . r . . # # . . . . . #
    # # # D # # # u . . . . . . r r . . # # * . . . . #
    # # # . # # # # # . . # # # # # D # # # # # . . # #
    # r . . . . # # . . . . . . # . . . # # # # . . # #
    # r r . . . . . . . . . . . . . . . . . . . . . # #
    # u r . . . . . . . . . . . # r . . . . . . . r # #
    # # # # # # # # # # # # # # # # # # # # # # # # # #
""")
_PROPS: dict[str, list[Cell]] = {
    "steps-w": [(1, 7)],
    "sarcophagus-e": [(9, 1), (14, 1), (16, 1)],
    "robbed-tomb-e": [(11, 1)],
    "robbed-tomb-n": [(4, 12)],
    "fallen-column-e": [(16, 8)],
    "spiked-pit": [(11, 13)],
    "altar-e": [(23, 7)],
    "statue-e": [(24, 6), (24, 9)],
    "chest": [(22, 1), (24, 1)],
    "long-table-n": [(2, 1)],
    "barrels": [(1, 1), (17, 12)],
    "crates": [(1, 3)],
    "doorway-e": [(5, 2)],
    "doorway-n": [(3, 10), (16, 11)],
    "locked-doorway-n": _SKETCH["L"],
    "pillar": _SKETCH["P"],
    "rubble": _SKETCH["r"],
    "urns": _SKETCH["u"],
    "brazier": _SKETCH["*"],
}
_COBWEBS = {
    "n": [(1.36, 6.36), (8.36, 12.36), (21.36, 1.36), (15.36, 12.36)],
    "e": [(17.64, 5.36), (19.64, 2.36), (24.64, 5.36)],
    "s": [(17.64, 10.64), (24.64, 3.64), (13.64, 14.64)],
    "w": [(8.36, 3.64), (1.36, 9.64)],
}
_TORCHES = {
    "n": [(4.5, 1), (12.9, 1), (10.5, 5), (15.5, 5), (12.5, 12), (20, 13), (4.5, 6), (23.5, 1)],
    "s": [(12.5, 11), (6.5, 15), (4.5, 10)],
}


def dungeon() -> Plan:
    plan = Plan("dungeon", "squares", _SKETCH.size)
    floor = _SKETCH["."]
    plan.pave("Paving", "crypt-slabs", _SKETCH[".SDLPru*"])
    plan.pave("Paving", "flagstones", [(x, y) for x, y in _SKETCH[".*u"] if x >= 20 and y <= 10])
    plan.put("Carpet", "aisle-carpet", (8, 7))
    plan.drop("Wear", "mosaic", (22, 8))
    plan.drop("Wear", "moss", (1.6, 13.5), (3, 14.4), (7.4, 10.2), (17.3, 14.4), (8.4, 12.4))
    plan.scatter("Wear", {"shade": 46}, floor, scale=1.8)
    plan.scatter("Clutter", {"cracks": 26, "pebbles": 20, "bones": 8, "blood": 4}, floor)
    plan.drop("Clutter", "skeleton", (10.4, 13.5), (12.5, 2.6), (18.6, 7.6))
    plan.drop("Clutter", "lost-arms", (13.5, 12.6), (8.3, 6.2))
    plan.drop("Clutter", "coins", (23.4, 1.7), (24.3, 2.5), (22.2, 2.3))
    plan.drop("Clutter", "bedroll", (4.4, 3.6))
    plan.drop("Clutter", "puddle", (3.4, 13.6), (7, 14.2), (17, 14.4))
    for way, corners in _COBWEBS.items():
        plan.drop("Clutter", f"cobweb-{way}", *corners)
    for way, places in _TORCHES.items():
        plan.drop("Light", f"firelight-{way}", *places, scale=1.4)
    plan.drop("Light", "firelight", *map(plan.centre, _SKETCH["*"]), (23.5, 8), scale=1.1)
    plan.furnish("Props", _PROPS)
    _masonry(plan)
    for way, places in _TORCHES.items():
        plan.drop("Torches", "torch", *((x, y + (0.1 if way == "n" else -0.1)) for x, y in places))
    plan.area("deploy", "1", (1, 6), (4, 9))
    plan.area("deploy", "2", (20, 6), (22, 9))
    plan.area("objective", "The vault", (22, 2), (24, 3))
    return plan


def _masonry(plan: Plan) -> None:
    solid_walls(plan, _SKETCH["#"], _SKETCH["#S"])
    plan.put("Masonry", "secret-door-down", *_SKETCH["S"])
    for x, mark in ((6, OPEN_DOOR), (19, DOOR)):
        plan.put("Openings", "threshold-w", (x, 7), (x, 8))
        plan.line(mark, (x, 7), (x, 9))
