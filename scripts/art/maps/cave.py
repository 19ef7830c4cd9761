"""A cavern split by a chasm, with a pool on one side and a camp on the other."""

from game.files.maps.painting.building import flood
from game.files.maps.painting.plan import block
from scripts.art.plan import Plan, Sketch

# '#' rock, X chasm, ~ deep water, - shallows, s stalagmites, S a great one, C a crag,
# m mushrooms, r scree,
# o rocks. Odd columns sit half a cell lower.
_SKETCH = Sketch("""
    # # # # # # # # # # # # # # # # # # # # # # # # # # # # #
    # # # # # # m . m # # # . . . r . . # # # # # # # # # # #
    # # # # . . . . . . . . . r . . . . . . # # . . . . # # #
    # # # m . . s . # # # . . . X X . s . . . . . . . . . # #
    # # . . . . . # # # # # . . X X . . # # . . . . . . . . #
    . . . . r . . . # # . . . . . X X . . . . o . . . . . . #
    . . . . . . . . . . . s . . . X X . . . . . . . . . . . #
    . . . . . . C . . . . . . . . X X . . C . . . . . . . # #
    # . . . . . . . . o . . . . X X X . . . . s . . . . # # #
    # # . s . . - - . . . . S . . X X . r . . # # . . # # # #
    # # m . - - ~ ~ - - . . . . . X X . . . # # # . . . m # #
    # # # m - ~ ~ ~ ~ - . m # # . . X r . s . . . . r . . m #
    # # # # # # # # - - m # # # # . . . . . . m # # # m # # #
    # # # # # # # # # # # # # # # # # # # # # # # # # # # # #
""")
_PROPS = {
    "s": "stalagmites",
    "S": "rock-column",
    "C": "crag",
    "m": "mushrooms",
    "r": "scree",
    "o": "rocks",
}
_FIRE = (24, 5)
_SPAN = [(15, 6), (16, 7)]


def cave() -> Plan:
    plan = Plan("cave", "flat", _SKETCH.size)
    floor = _SKETCH["."]
    plan.brush("Cave floor", "cave-floor", plan.cells)
    plan.drop("Wear", "dirt", *map(plan.centre, [_FIRE, *plan.around(_FIRE)]), scale=1.2)
    plan.scatter("Wear", {"shade": 40}, floor, scale=2)
    plan.scatter("Wear", {"moss": 12}, plan.beside(_SKETCH["-"]))
    flood(plan, _SKETCH["~-"], _SKETCH["~"])
    plan.drop("Gloom", "shade", *map(plan.centre, _SKETCH["~-"]), scale=1.3)
    plan.scatter("Clutter", {"pebbles": 40, "bones": 6, "puddle": 4, "toadstools": 5}, floor)
    plan.brush("Brink", "brink", _SKETCH["X"])
    plan.brush("Chasm", "chasm", _SKETCH["X"])
    plan.drop("Chasm edges", "chasm", *plan.junctions(_SKETCH["X"]))
    plan.drop("Clutter", "bedroll", *map(plan.centre, [(25, 3), (26, 5), (25, 6), (23, 3)]))
    plan.drop("Clutter", "skeleton", plan.centre((12, 3)))
    plan.drop("Clutter", "lost-arms", plan.centre((11, 3)))
    plan.drop("Light", "firelight", plan.centre(_FIRE), scale=2.2)
    plan.drop("Light", "cold-light", *map(plan.centre, _SKETCH["m"]), scale=0.8)
    plan.drop("Light", "sunlight", plan.centre((0, 6)), plan.centre((1, 6)), scale=2.6)
    _rock(plan)
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in _PROPS.items()})
    plan.furnish("Props", {"campfire": [_FIRE], "baggage": [(24, 2), (27, 4)], "chest": [(27, 6)]})
    plan.put("Props", "bridge-se", *_SPAN)
    plan.area("deploy", "1", (0, 5), (3, 7))
    plan.area("deploy", "2", (20, 6), (25, 7))
    plan.area("objective", "The bridgehead", (12, 5), (14, 7))
    return plan


def _rock(plan: Plan) -> None:
    """Crags along the walls, with the dark of the solid rock reaching to their middles."""
    hollow = set(plan.cells).difference(_SKETCH["#"])
    rock = [cell for cell in block(-1, -1, plan.width, plan.height) if cell not in hollow]
    face = [cell for cell in rock if not hollow.isdisjoint(plan.around(cell))]
    deep = [cell for cell in rock if cell not in face]
    plan.put("Bedrock", "bedrock", *(cell for cell in deep if cell in plan.cells))
    plan.brush("Rock face", "crag", [cell for cell in face if cell in plan.cells])
    backs = [(a, b) for a in face if a in plan.cells for b in plan.around(a) if b in deep]
    plan.drop("Rock tops", "bedrock", *(plan.middle(a, b, b) for a, b in backs), scale=0.75)
    plan.drop("Rock tops", "bedrock", *plan.junctions(face), scale=0.55)
    plan.drop(
        "Rock tops", "bedrock", *(plan.centre(cell) for cell in deep if cell not in plan.cells)
    )
