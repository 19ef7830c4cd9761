"""A roofless temple and a broken round tower, going back to grass."""

import math
from itertools import pairwise

from game.files.maps.painting.building import great_trees, meadow, thin_walls
from game.files.maps.painting.plan import Cell, block
from game.files.maps.painting.tiled_xml import WALL, WINDOW
from scripts.art.paint.shapes import polar
from scripts.art.plan import Plan, Sketch

# : paving, = path, C column, c broken column, r rubble, l and i low walls,
# T oak, F fir, b bush, f bracken
_SKETCH = Sketch("""
    , , F b . . . . . . . . . . b T f . . . . F f , , ,
    , , f . . . . . . . r . . . . . . . . . . . . b , ,
    T b . . . r : : : r l r : : . . . . . . . . . . f ,
    f . . . : : : : : : r : : : . . . . . l r . . . . T
    . . . . : : C : c : C : C : . . . : : : : : : . . .
    . . . . : : : : : : : : : : r . . : : : : : : . . .
    = = = = : : : : : : : : : : i . r : : : : : : . . b
    = = = = : : : : : : : : : : . . r : : : : : : . . .
    . . = . : : : : : : : : : : . = . : : : : : : . . .
    . . = . r : C : C : c : C : . = . : : : : r : . . .
    b . = . : : : : : : : : : r . = . . . . . r r . . .
    . . = = . . r l l . . . . . . = . . . . . . . . . f
    , f . = = = . . . . = = = = = = = = = = . . l l . .
    , , b . . = = = = = = . . . c . . . . = = = = = = =
    , , F f b . . b . . . . b T f . . b . c . . . f b T
""")
_TEMPLE = [
    [(4, 6), (4, 2), (9, 2)],
    [(12, 2), (14, 2), (14, 5)],
    [(14, 8), (14, 11), (11, 11)],
    [(6, 11), (4, 11), (4, 10)],
    [(24, 6), (24, 8)],
    [(19, 11), (20, 11)],
]
_TOWER: list[list[Cell]] = [
    [(16, 6), (17, 4), (19, 3)],
    [(21, 3), (23, 4), (24, 6)],
    [(24, 8), (23, 10)],
    [(19, 11), (17, 10), (16, 8)],
]
_HUB = (20, 7)
_WINDOWS = {((6, 2), (7, 2)): WINDOW, ((4, 3), (4, 4)): WINDOW, ((12, 11), (13, 11)): WINDOW}
_PROPS = {
    "C": "column",
    "c": "broken-column",
    "r": "pale-rubble",
    "l": "low-wall-n",
    "i": "low-wall-e",
    "T": "oak",
    "F": "fir",
    "b": "bush",
    "f": "bracken",
}


def ruins() -> Plan:
    plan = Plan("ruins", "squares", _SKETCH.size)
    _ground(plan)
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in _PROPS.items()})
    plan.furnish(
        "Props",
        {
            "fallen-column-e": [(8, 5)],
            "fallen-column-n": [(15, 1), (9, 10)],
            "old-altar-e": [(12, 6)],
            "well": [(22, 7)],
            "statue-e": [(3, 5), (3, 8)],
            "urns": [(13, 2), (21, 4)],
            "crates": [(18, 9)],
            "chest": [(22, 5)],
        },
    )
    _tower(plan)
    thin_walls(plan, "ruin", _TEMPLE, _WINDOWS)
    great_trees(plan, [block(0, 0, 1, 1), block(0, 13, 1, 14), block(24, 0, 25, 1)])
    plan.area("deploy", "1", (0, 4), (2, 9))
    plan.area("deploy", "2", (18, 5), (21, 8))
    plan.area("objective", "The altar", (10, 5), (13, 8))
    return plan


def _ground(plan: Plan) -> None:
    meadow(plan)
    plan.brush("Woods", "leaf-litter", _SKETCH[",TFf"])
    plan.brush("Path", "dirt", _SKETCH["=r"])
    temple, tower = (
        block(4, 2, 13, 10),
        [cell for cell in plan.cells if math.dist(plan.centre(cell), _HUB) < 3.9],
    )
    plan.brush("Tower earth", "dirt", [c for c in tower if math.dist(plan.centre(c), _HUB) < 3.6])
    plan.pave("Paving", "flagstones", temple)
    plan.pave("Paving", "cobbles", tower)
    plan.drop("Wear", "mosaic", (10, 7))
    plan.drop("Wear", "grass", *(polar(4.4, angle, *_HUB) for angle in range(0, 360, 6)), scale=0.5)
    breaches = [(4, 6.4), (3.9, 7.3), (4, 8.2), (4.2, 9.4), (9.6, 2), (11, 2.1), (14, 5.8)]
    breaches += [(14, 7), (6.8, 11), (8, 10.9), (9.2, 11), (10.3, 11), (5, 3), (5.6, 9.9)]
    plan.drop("Wear", "grass", *breaches, scale=0.7)
    plan.scatter("Wear", {"moss": 44}, temple + tower)
    plan.scatter("Wear", {"shade": 26}, block(5, 3, 12, 9), scale=2)
    plan.scatter("Clutter", {"tussock": 34, "cracks": 16, "chippings": 22}, temple + tower)
    plan.scatter("Clutter", {"flowers": 26, "tussock": 40, "chippings": 22}, _SKETCH["."])
    plan.scatter("Clutter", {"bones": 3, "flowers": 6}, _SKETCH[":"])


def _tower(plan: Plan) -> None:
    for run in _TOWER:
        plan.line(WALL, *run)
        for pair in pairwise(run):
            (left, y1), (right, y2) = sorted(pair)
            plan.put("Slanting masonry", f"slant {right - left},{y2 - y1}", (left, min(y1, y2)))
        for corner in run:
            plan.put("Quoins", "ruin-post", corner)
