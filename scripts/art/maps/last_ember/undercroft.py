"""The lower level: a choir and a mere, each of which leads to the cavern of the Ember."""

from scripts.art.maps.building import flood
from scripts.art.maps.last_ember.level import add_key, dark_level, glow, walls
from scripts.art.plan import Plan, Sketch

# ':' cave, L the ledge, = its steps, X the rift, ~ deep water, - shallows, m glowcaps,
# s stalagmites, C a great one, P pillars, * braziers
_SKETCH = Sketch("""
    % % % % % % % % % % % % % % % % % % % % % % # # # # # #
    % % % % % % % % % L L L % % % % m : - - m % # . . . . #
    % % % % % % s : = L L L L : % : : - ~ ~ - : # . . . . #
    % % % % % : : : : L L L % : : : - ~ ~ ~ - : # . . . . #
    % % % % : : : : : : : % % % m : - ~ ~ - : : D . . . . #
    # # # # : : C : X : : : % % % : : - - : : m # . . . . #
    # . . # * : : : X X : s : % % s : : : : % % # . . . . #
    , . . # : : : : : X : : : % % % % : m % % % # # # # # #
    , . . D : : : : : : : : : # # # # D # # # # # # # # # #
    # . . # : : : : : : : : : # . . . . . . . . # # # # # #
    # . . # * : : : X : : : : # . P . . . P . . # . . . # #
    # # # # : : s : X X : : : D . . . . . . . . D . . . # #
    % % % % : : : : : X : C : # . . . . . . . . # . . . # #
    % % % % % : : : : : : : % # . P . . . P . . # . . . . #
    % % % % % % % s : : % % % # . . . . . . . . # . . . . #
    % % % % % % % % % % % % % # # # # # # # # # # # # # # #
""")


def undercroft() -> Plan:
    plan = dark_level("undercroft", _SKETCH)
    plan.put("Ground", "cave-floor", *_SKETCH[",:%L=X~-msC*"])
    flood(plan, _SKETCH["~-"], _SKETCH["~"])
    plan.brush("Chasm", "chasm", _SKETCH["X"])
    plan.pave("Paving", "crypt-slabs", _SKETCH[".DP"])
    walls(plan, _SKETCH)
    props = {
        "m": "mushrooms",
        "s": "stalagmites",
        "C": "rock-column",
        "P": "pillar",
        "*": "brazier",
    }
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in props.items()})
    plan.furnish("Props", {"steps-w": [(25, 13), (25, 1)], "sarcophagus-n": [(24, 6)]})
    glow(plan, 10, "#60d6dc", *_SKETCH["m"])
    plan.area("raised", "The ledge", (9, 1), (11, 3), height=10)
    plan.area("stairs", "Ledge steps", (8, 2), (8, 2))
    plan.area("stairs", "Ramp", (12, 2), (12, 2))
    plan.area("deploy", "1", (23, 11), (25, 12))
    add_key(plan)
    return plan
