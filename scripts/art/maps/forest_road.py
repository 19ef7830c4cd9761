"""A cart lies wrecked on a bend in the road, with cover for an ambush on both sides."""

from game.files.maps.painting.building import flood, great_trees, meadow, ruts
from game.files.maps.painting.plan import block
from scripts.art.plan import Plan, Sketch

# = road, - brook, "," woodland floor, T oak, F fir, b bush, f bracken, B boulder, o rocks, u stump
_SKETCH = Sketch("""
    , , , F T F F T F , T , , F F , , F , - , , F , , ,
    , , , T F , , f , , , , , T f , , , - f , , F , , ,
    , , , f , , , , F , , , , , , f b - - , b , T , , ,
    F T f , , f f b , , , , , , B f , - f , . . . . f F
    b b . . b , , f f , , , b b f , . - . o . . = = = =
    . . . . . . u . b . . . . . . . . - . = = = = = = =
    = = = . . . . . . . . . . . = = = - = = = = . . . .
    = = = = = = . . . = = = = = = = = - = . . . . b f F
    . . = = = = = = = = = = = = = . - - . . B . f , T F
    b . . . . = = = = = = = . . . o - . . b , , , , , F
    F f . , , . . . . . . . . . b f - - , f , , , , , ,
    T , , , , b B o . , , , . b , T f - - , F , , = = ,
    , , , f , , , f , , f , , , f , , f - , f , = = = f
    , , , , F , , , f , , , , , , F , , - f , , = = = T
    , , , F T , , T F b F , , , T F , , - - , , F , b F
""")
_PROPS = {
    "T": "oak",
    "F": "fir",
    "b": "bush",
    "f": "bracken",
    "B": "boulder",
    "o": "rocks",
    "u": "stump",
}
_GREAT_TREES = {
    2: [(5, 1), (11, 0), (15, 0), (20, 0), (5, 13), (16, 13), (20, 13), (3, 10)],
    3: [(0, 0), (23, 0), (0, 12), (11, 12)],
}


def forest_road() -> Plan:
    plan = Plan("forest-road", "squares", _SKETCH.size)
    meadow(plan)
    plan.brush("Woods", "leaf-litter", _SKETCH[",TFf"])
    plan.brush("Road", "dirt", _SKETCH["="])
    ruts(plan, (-0.5, 7), (2, 7), (6, 8.9), (10, 8.9), (15, 6.7), (19, 6.4), (23, 5), (27, 5))
    plan.brush("Banks", "shingle", _SKETCH["-"])
    flood(plan, _SKETCH["-"], [])
    plan.scatter("Wear", {"moss": 22, "shade": 20, "sunlight": 12}, _SKETCH[","], scale=1.3)
    plan.scatter("Clutter", {"flowers": 18, "tussock": 40, "pebbles": 6}, _SKETCH["."])
    plan.scatter("Clutter", {"twig": 26, "toadstools": 12, "tussock": 26}, _SKETCH[","])
    plan.scatter("Clutter", {"pebbles": 8, "puddle": 3}, _SKETCH["="])
    plan.scatter("Clutter", {"straw": 7, "blood": 2}, block(8, 6, 13, 9))
    plan.scatter("Clutter", {"pebbles": 14}, _SKETCH["-"])
    plan.scatter("Clutter", {"pebbles": 12, "tussock": 20}, plan.beside(_SKETCH["-"]))
    plan.drop("Clutter", "wheel", (8.4, 9.2))
    plan.drop("Clutter", "lost-arms", (13.4, 8.4))
    plan.drop("Clutter", "bedroll", (22.4, 13.6), (24.5, 13.5))
    plan.drop("Light", "firelight", (23.5, 12.5), scale=1.3)
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in _PROPS.items()})
    plan.furnish(
        "Props",
        {
            "overturned-cart": [(9, 7)],
            "spilt-sacks": [(11, 9)],
            "baggage": [(8, 6), (22, 11)],
            "long-log-e": [(14, 5)],
            "long-log-n": [(9, 4)],
            "log-n": [(9, 11)],
            "bridge-n": [(16, 6)],
            "campfire": [(23, 12)],
            "tent": [(23, 10)],
        },
    )
    great_trees(
        plan, [block(x, y, x + n - 1, y + n - 1) for n, at in _GREAT_TREES.items() for x, y in at]
    )
    plan.area("deploy", "1", (0, 5), (3, 8))
    plan.area("deploy", "2", (9, 2), (13, 3))
    plan.area("objective", "The wreck", (8, 6), (12, 9))
    return plan
