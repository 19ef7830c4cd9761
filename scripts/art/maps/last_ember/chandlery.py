"""The upper level: two ways from the porch to the chapel, and two stairs down from there."""

from game.files.maps.painting.plan import Cell, block
from scripts.art.maps.last_ember.level import add_key, cobwebs, dark_level, glow, shine, walls
from scripts.art.plan import Plan, Sketch

# ',' the hillside, ':' cave, g the loft, = its steps, V vats, H hives, C a stalagmite,
# K statues, P pillars, m glowcaps
_SKETCH = Sketch("""
    % % % % # # # # # # # # # # # # # # # # # # # # # # # #
    % % % % # # # # . . . . . . . . g g # . . . # . . . . #
    % % % % # . . . . . V . . V . . g g # . . . # . . . . #
    % % % % # . . . . . . . . . . . g g # . . . # . . . . #
    , % % % # . . # . . . . . . . . g g # # D # # # # S # #
    , , % # # D # # # # . . V . . . = = # K . K . K . . . #
    , , , # . . . . . # . . . . . . . . D . . . . . . . . #
    , , , # . . . . . # # # # # # # # # # . . . . . . . . #
    , , , D . . . . . # % % % % % % % % # . . . . . . . . #
    , , , # . . . . . # % H : : H : : : D . . . . . . . . #
    , , , # . . . . . # % : : : : : : : # . . P . . P . . #
    , , % # # # D # # # H : : C : : : % # # D # # # # # # #
    , % % % % : : : : : : : : : : : H % # . . . . . . # # #
    % % % % % H : : : : : : : : : : % % # . . . . . . . . #
    % % % % % % % m : : % % H : m % % % # . . . . . . . . #
    % % % % % % % % % % % % % % % % % % # # # # # # # # # #
""")
_PROPS: dict[str, list[Cell]] = {
    "vat": _SKETCH["V"],
    "hives": _SKETCH["H"],
    "rock-column": _SKETCH["C"],
    "statue-n": _SKETCH["K"],
    "pillar": _SKETCH["P"],
    "mushrooms": _SKETCH["m"],
    "rack-e": [(17, 1), (17, 3), (10, 5)],
    "rack-n": [(11, 1), (12, 1)],
    "barrels": [(8, 4)],
    "woodpile": [(14, 1)],
    "sacks": [(10, 6)],
    "crates": [(8, 1)],
    "urns": [(8, 10), (26, 10)],
    "round-table": [(19, 2)],
    "stove": [(21, 1)],
    "shelves-e": [(21, 2)],
    "chest": [(23, 1)],
    "altar-e": [(26, 7)],
    "winding-stair": [(25, 1)],
    "steps-e": [(25, 13)],
    "fir": [(0, 4), (0, 12)],
}
_CANDLES = [(19.5, 6.3), (21.5, 6.3), (23.5, 6.3), (8.6, 7.3), (8.6, 9.5)]
_STUBS = [
    (25.1, 5.45),
    (25.9, 5.5),
    (4.4, 6.4),
    (4.4, 10.6),
    (7.4, 6.35),
    (8.55, 6.45),
    (5.1, 10.65),
]
_COBWEBS = {
    "n": [(5.36, 2.36), (23.36, 1.36), (19.36, 12.36)],
    "e": [(26.64, 5.36), (17.64, 9.36)],
    "w": [(23.36, 3.64), (19.36, 10.64)],
}


def chandlery() -> Plan:
    plan = dark_level("chandlery", _SKETCH)
    _floors(plan)
    _litter(plan)
    shine(plan, "firelight", 0.9, *map(plan.centre, [*_SKETCH["V"], (21, 1)]))
    shine(plan, "firelight", 0.6, *_CANDLES, (26.3, 8))
    shine(plan, "cold-light", 0.8, *map(plan.centre, _SKETCH["m"]))
    plan.furnish("Props", _PROPS)
    plan.drop("Candles", "candles", *_CANDLES)
    plan.drop("Candles", "dead-candles", *_STUBS)
    cobwebs(plan, _COBWEBS)
    walls(plan, _SKETCH)
    plan.drop("Fittings", "spout", *map(plan.centre, block(21, 12, 24, 12)))
    glow(plan, 5, "#60d6dc", *_SKETCH["m"])
    glow(plan, 5, "", (26, 8))
    glow(plan, 10, "#5c8c98", (0, 6), (0, 10))
    plan.area("raised", "The loft", (16, 1), (17, 4), height=10)
    plan.area("stairs", "Loft steps", (16, 5), (17, 5))
    plan.area("deploy", "1", (0, 7), (2, 9))
    add_key(plan)
    return plan


def _floors(plan: Plan) -> None:
    plan.put("Ground", "cave-floor", *_SKETCH[",:HCm%"])
    hillside = [*_SKETCH[","], *plan.beside(_SKETCH[","])]
    corners = [(x + dx, y + dx) for x, y in hillside for dx in (0, 0.5)]
    plan.drop("Snow", "snow", *corners, scale=1.3)
    plan.drop("Snow", "footprints", (0.5, 9.1), (1.5, 8.8), (2.5, 8.6), (0.6, 7.7), (1.6, 8.2))
    plan.drop("Snow", "pebbles", (0.6, 5.9), (2.3, 10.3), (1.2, 11.2), (2.4, 6.6))
    plan.drop("Snow", "twig", (0.5, 10.8), (1.3, 6.4))
    plan.drop("Snow", "shade", *map(plan.centre, hillside), scale=1.1)
    built = _SKETCH[".DSVKPg=#"]
    plan.pave("Paving", "flagstones", built)
    plan.pave("Paving", "crypt-slabs", [(x, y) for x, y in built if x >= 18 and y >= 4])
    plan.pave("Paving", "cobbles", block(8, 1, 17, 4) + block(10, 5, 17, 6))
    plan.pave("Paving", "planks", _SKETCH["g="] + block(19, 1, 21, 3))
    plan.drop("Inlay", "mosaic", (6.5, 8.5))
    plan.drop("Inlay", "mosaic", (23, 8), scale=0.9)


def _litter(plan: Plan) -> None:
    indoors = [(x, y) for x, y in _SKETCH["."] if y < 11]
    plan.scatter("Wear", {"shade": 36}, indoors, scale=1.7)
    plan.scatter("Wear", {"shade": 12, "moss": 4}, _SKETCH[":"], scale=1.2)
    plan.drop("Wear", "wax-pool", (11.1, 3.1), (12.9, 2.9), (13.1, 5.9), (8.4, 8.4), scale=0.6)
    plan.scatter("Clutter", {"cracks": 18, "drips": 14, "chippings": 5}, indoors)
    plan.scatter("Clutter", {"straw": 16, "pebbles": 14, "bones": 3}, _SKETCH[":"])
    plan.drop("Clutter", "bedroll", (9.6, 1.5), (14.3, 4.2), (11.6, 6.5), (19.6, 1.5))
    plan.drop("Clutter", "stool", (9.4, 3.5))
    plan.drop("Clutter", "pot", (21.6, 3.6), (15.5, 1.4))
    plan.drop("Clutter", "cards", (24.4, 1.5))
    plan.drop("Clutter", "skeleton", (15.4, 12.4))
    trail = [(20.5, 12.4), (20.5, 13), (20.6, 13.6), (20.9, 14.2)]
    plan.drop("Clutter", "drips", *trail, *((x / 2, 14.55) for x in range(43, 50)))
    plan.drop("Clutter", "wax-goblin", (23, 13.1))
