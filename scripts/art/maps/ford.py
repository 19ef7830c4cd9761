"""A road crosses a river at a ford, under the eye of an earthwork on the far bank."""

from game.files.maps.painting.building import flood, great_trees, meadow, ruts
from scripts.art.plan import Plan, Sketch

# ~ deep water, - shallows, s stepping stones, = road, m marsh, r reeds, "," woodland floor,
# T oak, F fir, b bush, f bracken, B boulder, o rocks, u stump, E earthwork
_SKETCH = Sketch("""
    , , T , F T f F , b - ~ ~ - . b F b , F , , , T
     , , , f , , b f . - ~ ~ - . . . f f T , , , , F
    F , f , , T , , . . s s s s . o . . , f , , , F
     T b , F , f f . o . - ~ ~ - . . . . b , T , f ,
    , , f f , , b . . . . - ~ ~ - . E . . . , b , T
     b f . . . u . b . . . - ~ ~ - . E . . . . . . .
    . . . . . . . . . B . - ~ ~ - . E . . . . = = =
     = = = . . . . . . . - - - - - . . . = = = = = =
    = = = = = = = = = = - - - - - = = = = = . . . .
     . . . = = = = = = - - - - - = = . . . . . b . .
    . . . . . . . o . . - ~ ~ - . . E . . o . . . .
     . b . . . . . . m r - ~ ~ - . E . . . . . f , F
    b . . B . . m m m m r - ~ ~ - . . . b . , , T f
     T f . . . m m r m m m - ~ ~ - r m . . f F , , ,
    , , , b . m r m m m r - ~ ~ ~ - m m . b , , , F
     , , F f . . m m r m m - ~ ~ - r m m . b , , , T
""")
_PROPS = {
    "s": "stepping-stones",
    "r": "reeds",
    "T": "oak",
    "F": "fir",
    "b": "bush",
    "f": "bracken",
    "B": "boulder",
    "o": "rocks",
    "u": "stump",
    "E": "earthwork-w",
}


def ford() -> Plan:
    plan = Plan("ford", "pointy", _SKETCH.size)
    water = _SKETCH["~-s"]
    meadow(plan)
    plan.brush("Woods", "leaf-litter", _SKETCH[",TFf"])
    plan.brush("Road", "dirt", _SKETCH["=E"])
    ruts(plan, (-0.5, 7), (2, 7), (5, 8), (9, 8), (12, 7.8), (16, 7.9), (20, 6.8), (25, 6.2))
    plan.brush("Banks", "shingle", water)
    plan.scatter("Banks edges", {"shingle": 26}, _SKETCH["-"], scale=1.2)
    plan.brush("Marsh", "marsh", _SKETCH["mr"])
    flood(plan, water, [*_SKETCH["~"], (11, 2), (12, 2)])
    banks = plan.beside(water)
    plan.scatter("Clutter", {"flowers": 22, "tussock": 44, "pebbles": 8}, _SKETCH["."])
    plan.scatter("Clutter", {"twig": 12, "toadstools": 7, "tussock": 16}, _SKETCH[","])
    plan.scatter("Clutter", {"pebbles": 7, "puddle": 3}, _SKETCH["="])
    plan.scatter("Clutter", {"pebbles": 22, "tussock": 16}, banks)
    plan.drop("Clutter", "lilies", *map(plan.centre, [(11, 13), (11, 15), (15, 14), (9, 1)]))
    plan.drop("Clutter", "lost-arms", plan.centre((15, 7)))
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in _PROPS.items()})
    plan.put("Props", "log-n", (4, 11), (20, 5))
    trees = [[(0, 0), (1, 0), (0, 1)], [(0, 14), (1, 14), (0, 15)], [(21, 14), (20, 15), (21, 15)]]
    great_trees(plan, [*trees, [(21, 1), *plan.around((21, 1))]])
    plan.area("deploy", "1", (0, 6), (3, 10))
    plan.area("deploy", "2", (17, 5), (19, 9))
    plan.area("objective", "The ford", (11, 7), (13, 9))
    return plan
