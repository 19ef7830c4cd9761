from itertools import combinations

import numpy as np
import pytest

from game.draw.primitives import theme

# Viénot, Brettel and Mollon's projections, on linear RGB.
SIGHT = {
    "typical": np.eye(3),
    "protanopia": [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
}


def linear(colour):
    return (np.array(colour) / 255) ** 2.2


@pytest.mark.parametrize("sight", SIGHT)
def test_the_sides_colours_stay_apart_for_colour_blind_players(sight):
    seen = [(SIGHT[sight] @ linear(c)).clip(0) ** (1 / 2.2) * 255 for c in theme.SIDE_COLOURS]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 60


@pytest.mark.parametrize("ink", ["TEXT", "MUTED", "ACCENT", "GOOD", "WARNING", "BAD"])
def test_text_has_enough_contrast_on_a_panel(ink):
    light, dark = (linear(c) @ (0.2126, 0.7152, 0.0722) for c in (getattr(theme, ink), theme.PANEL))
    assert (light + 0.05) / (dark + 0.05) > 4.5
