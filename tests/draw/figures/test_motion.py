from itertools import combinations

import pygame
import pytest

from game.draw.figures import motion as effects
from game.draw.figures.motion import Motion, Note, draw_motion
from game.draw.primitives.camera import Camera

SUM = "14 +2 +1 ganging up = 17 against AC 16"


@pytest.fixture
def painted(monkeypatch):
    """What each note's balloon covers once it has risen, at 40 pixels a cell."""
    draw, places = effects._draw_note, []

    def spy(surface, *details):
        draw(alone := pygame.Surface(surface.size, pygame.SRCALPHA), *details)
        places.append(alone.get_bounding_rect(200))
        return draw(surface, *details)

    def drawn(*notes, room=None):
        places.clear()
        surface = pygame.Surface((480, 400))
        draw_motion(surface, Camera(40, 40), Motion(notes=notes), 1, room or surface.get_rect())
        return places.copy()

    monkeypatch.setattr(effects, "_draw_note", spy)
    return drawn


def note(figure, x, y, words, working=""):
    return Note(figure, (x + 0.5, y + 0.5), words, working=working, age=0.7)


@pytest.mark.parametrize(
    "notes",
    [
        [note(0, 5, 5, "No longer stunned"), note(1, 6, 5, "Revealed!")],
        [note(0, 5, 5, "Dying"), note(1, 5, 6, "−6", SUM)],
        [note(0, 0, 0, "Poisoned"), note(1, 1, 0, "Poisoned")],
        [note(n, 4 + n % 3, 5 + n // 3, w) for n in range(9) for w in ("−12", "Entangled")],
    ],
    ids=["side by side", "one behind another", "in a corner", "a crowd"],
)
def test_no_balloon_covers_another(painted, notes):
    assert not any(one.colliderect(other) for one, other in combinations(painted(*notes), 2))


def test_balloons_that_are_far_apart_stay_over_their_figures_at_full_size(painted):
    notes = [note(n, 1 + 4 * n, 5, "Miss") for n in range(3)]
    assert painted(*notes) == [painted(each)[0] for each in notes]
    assert [place.centerx for place in painted(*notes)] == [60, 220, 380]


@pytest.mark.parametrize("cell", [(1, 2), (9, 2), (9, 8)])
def test_a_balloon_keeps_out_from_under_the_panels(painted, cell):
    room = pygame.Rect(40, 80, 360, 280)
    assert room.contains(painted(note(0, *cell, "−6", SUM), room=room)[0])
