"""The lower level: a choir and a mere, each of which leads to the cavern of the Ember."""

from game.files.maps.painting.building import flood
from game.files.maps.painting.plan import Cell
from scripts.art.maps.last_ember.level import add_key, cobwebs, dark_level, glow, shine, walls
from scripts.art.plan import Plan, Sketch

# ':' cave, L the ledge, = its steps, X rifts, ~ deep water, - shallows, m glowcaps,
# s stalagmites, C a great one, P pillars
_SKETCH = Sketch("""
    % % % % % % % % % % % % % % % % % % % % % % # # # # # #
    % % % % % % % % % L L % % : : : m : - - m % # . . . . #
    % % % % % % s : = L L L = : % : : - ~ ~ - : # . . . . #
    % % % % % : : : : L L L % % % : - ~ ~ ~ - : # . . . . #
    % % % % % : : : : : : : % % m : - ~ ~ - : : D . . . . #
    # # # # # C : : X X : : : % % : : - - : : m # . . . . #
    # . . . # : : : X X : s : % % s : : : : % % # . . . . #
    # . . . # : : : X X : : : % % % m : : % % % # # # # # #
    : . . . D : : : : : : : : # # # # D # # # # # # # # # #
    # . . . # : : : : : : : : # . . . . . . . . # # # # # #
    # . . . # : : : X X : : : # . . P . . P . . # . . . # #
    # # # # # : : : X X : : : D . . . . . . . . D . . . # #
    % % % % % s : : X X : C : D . . . . . . . . # . . . # #
    % % % % % % : : : : : : % # . . P . . P . . # . . . . #
    % % % % % % % s : : % % % # . . . . . . . . # . . . . #
    % % % % % % % % % % % % % # # # # # # # # # # # # # # #
""")
_EMBER = (2, 8)
_RIFTS = [(8, 5), (8, 10)]
_PROPS: dict[str, list[Cell]] = {
    "mushrooms": _SKETCH["m"],
    "stalagmites": _SKETCH["s"],
    "rock-column": _SKETCH["C"],
    "pillar": _SKETCH["P"],
    "rift": _RIFTS,
    "ember": [_EMBER],
    "steps-w": [(25, 13)],
    "winding-stair": [(25, 1)],
    "sarcophagus-n": [(24, 6)],
    "urns": [(23, 1), (26, 6), (21, 14)],
    "vat": [(14, 14), (14, 9)],
    "rack-n": [(20, 9)],
    "rubble": [(23, 14)],
}
_LAMP = (25.2, 6.5)
_CANDLES = [(5.4, 6.6), (5.4, 10.9), (25.6, 12.4)]
_STUBS = [(1.4, 6.4), (3.6, 6.4), (1.4, 10.6), (3.6, 10.6), (23.4, 6.5), (18.5, 14.6), (21.6, 9.4)]
_COBWEBS = {"n": [(23.36, 1.36)], "e": [(21.64, 9.36)], "w": [(23.36, 14.64)]}


def undercroft() -> Plan:
    plan = dark_level("undercroft", _SKETCH)
    _floors(plan)
    _litter(plan)
    shine(plan, "firelight", 1.7, *((x + 1, y + 1.5) for x, y in _RIFTS))
    shine(plan, "firelight", 1, *map(plan.centre, [_EMBER, _EMBER, *_PROPS["vat"]]))
    shine(plan, "firelight", 0.5, *_CANDLES)
    shine(plan, "cold-light", 1, _LAMP, *map(plan.centre, _SKETCH["m"]))
    plan.furnish("Props", _PROPS)
    plan.drop("Candles", "candles", *_CANDLES)
    plan.drop("Candles", "dead-candles", *_STUBS)
    plan.drop("Candles", "spirit-lamp", _LAMP)
    cobwebs(plan, _COBWEBS)
    walls(plan, _SKETCH)
    glow(plan, 10, "#60d6dc", *_SKETCH["m"])
    glow(plan, 10, "#9cc4ff", (25, 6))
    glow(plan, 10, "#ff7a3c", (8, 6), (9, 11))
    plan.area("raised", "The ledge", (9, 1), (11, 3), height=10)
    for name, cell in zip(("West steps", "East steps"), _SKETCH["="], strict=True):
        plan.area("stairs", name, cell, cell)
    plan.area("deploy", "1", (23, 11), (25, 12))
    plan.area("objective", "The Ember", (1, 6), (3, 10))
    add_key(plan)
    return plan


def _floors(plan: Plan) -> None:
    plan.put("Ground", "cave-floor", *_SKETCH[":%L=X~-msC"])
    plan.scatter("Moss", {"moss": 12}, plan.beside(_SKETCH["~-"]))
    flood(plan, _SKETCH["~-"], _SKETCH["~"])
    plan.drop("Gloom", "shade", *map(plan.centre, _SKETCH["~-"]), scale=1.3)
    built = _SKETCH[".DP#"]
    plan.pave("Paving", "crypt-slabs", built)
    plan.pave("Paving", "flagstones", [(x, y) for x, y in built if x <= 4])
    plan.drop("Inlay", "mosaic", plan.centre(_EMBER))
    plan.put("Carpet", "aisle-carpet", (14, 11))


def _litter(plan: Plan) -> None:
    choir = [(x, y) for x, y in _SKETCH["."] if 14 <= x <= 21]
    plan.scatter("Wear", {"shade": 50}, _SKETCH[".:"], scale=1.8)
    plan.scatter("Wear", {"wax-pool": 6}, choir, scale=0.55)
    plan.drop("Wear", "wax-pool", (5.5, 8.5), (6.4, 9.3), (6.1, 8.1), scale=1.5)
    plan.drop("Wear", "wax-pool", (7.6, 8.8), (6.9, 6.9), scale=0.7)
    plan.scatter("Clutter", {"drips": 14}, choir)
    plan.scatter("Clutter", {"cracks": 18}, _SKETCH["."])
    plan.scatter("Clutter", {"pebbles": 30, "cracks": 14, "bones": 3}, _SKETCH[":L"])
    plan.drop("Clutter", "drips", *((x + 0.5, 7.4 + x / 4.6) for x in range(7, 13) if x != 9))
    plan.drop("Clutter", "belongings", (23.5, 10.45), (25.5, 10.45))
    plan.drop("Clutter", "more-belongings", (24.5, 10.45))
    plan.drop("Clutter", "toadstools", (15.4, 2.4), (19.5, 6.6), (21.5, 3.4))
    plan.drop("Clutter", "lilies", (19.3, 4.2), (17.6, 2.8))
