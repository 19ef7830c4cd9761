"""The upper level: two ways from the porch to the chapel, and two stairs down from there."""

from scripts.art.maps.last_ember.level import add_key, dark_level, walls
from scripts.art.plan import Plan, Sketch

# ',' the hillside, ':' cave, g the loft, = its steps, V vats, H hives, K statues, * braziers
_SKETCH = Sketch("""
    % % % % # # # # # # # # # # # # # # # # # # # # # # # #
    % % % % # # # # . . . . . . . . g g # . . . # . . . . #
    % % % % # . . D . . V . . V . . g g # . . . # . . . . #
    % % % % # . # # . . . . . . . . g g # . . . # . . . . #
    , % % % # . # # . . . . . . . . g g # # D # # # # S # #
    , , % # # D # # # # . V . . . . = = # K . K . K . . . #
    , , , # . . . . . # . . . . . . . . D . . . . . . . . #
    , , , # . . . . . # # # # # # # # # # . . . . . . . . #
    , , , D . . . . . # % % H : H % % % # . . . . . . . . #
    , , , # . . . . . # % : : : : : : : D . . . . . . . . #
    , , , # . . . . . # % : : : : : : : # . . . . . . . . #
    , , % # # # D # # # H : : C : : : % # # D # # # # # # #
    , % % % % : : : % : : : : : : : H % # . . . . . . # # #
    % % % % % H : : : : : : : : : H % % # . . . . . . . . #
    % % % % % % % : : : % % H : : % % % # . . . . . . . . #
    % % % % % % % % % % % % % % % % % % # # # # # # # # # #
""")


def chandlery() -> Plan:
    plan = dark_level("chandlery", _SKETCH)
    plan.put("Ground", "cave-floor", *_SKETCH[",:HC%"])
    plan.pave("Paving", "flagstones", _SKETCH[".DSVKg="])
    walls(plan, _SKETCH)
    props = {"V": "stove", "H": "hay", "C": "rock-column", "K": "statue-n"}
    plan.furnish("Props", {name: _SKETCH[letter] for letter, name in props.items()})
    plan.furnish("Props", {"steps-n": [(25, 13), (25, 1)], "chest": [(23, 1)]})
    plan.area("raised", "The loft", (16, 1), (17, 4), height=10)
    plan.area("stairs", "Loft steps", (16, 5), (17, 5))
    plan.area("deploy", "1", (0, 7), (2, 9))
    plan.area("dim", "Starlight", (0, 4), (2, 12))
    add_key(plan)
    return plan
