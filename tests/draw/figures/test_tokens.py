import io
from dataclasses import replace

import pygame

from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import icons
from game.draw.primitives.icons import emblem_names
from game.files.folders import bundled

ORC = Token(1, "orc", 2, 0.8)


def drawn(token, across=60, down=60):
    surface = pygame.Surface((160, 160), pygame.SRCALPHA)
    draw_token(surface, token, (80, 80), across, down)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_every_icon_and_emblem_draws_something_of_its_own():
    pictures = [icons.icon(path.stem, 24) for path in bundled("assets").glob("icons/*.svg")]
    pictures += [icons.emblem(name, 24) for name in emblem_names()]
    assert min(pygame.mask.from_surface(each).count() for each in pictures) > 15
    assert len({pixels(each) for each in pictures}) == len(pictures) > 90


def test_a_small_tokens_number_is_enlarged():
    def share(diameter):
        """Of the token's area, that its number changes."""
        with_it, without = (
            pygame.surfarray.array3d(drawn(token, diameter, diameter))
            for token in (ORC, replace(ORC, number=None))
        )
        return (with_it != without).any(axis=2).sum() / diameter**2

    assert share(30) > 1.8 * share(90)


def test_everything_about_a_token_shows():
    changes = {
        "side": 2, "emblem": "wolf", "number": 3, "health": 0.99, "badges": ("prone",),
        "fallen": True, "dead": True, "hidden": True, "miniature": True,
    }  # fmt: skip
    tokens = [ORC, *(replace(ORC, **{name: value}) for name, value in changes.items())]
    assert len({pixels(drawn(token)) for token in tokens}) == len(tokens)


def test_the_base_has_the_two_diameters_given():
    box = drawn(Token(0, "sword"), 100, 60).get_bounding_rect(min_alpha=200)
    assert abs(box.width - 100) <= 2
    assert abs(box.height - 60) <= 2


def test_a_miniature_is_an_empty_ring():
    surface = drawn(replace(ORC, miniature=True), 100, 100)
    assert (surface.get_at((80, 80)).a, surface.get_at((35, 80)).a > 240) == (0, True)


def test_an_unknown_emblem_is_shown_as_its_initial():
    zed, zara, yan = (pixels(drawn(Token(0, name))) for name in ("zed", "Zara", "Yan"))
    assert zed == zara != yan


def test_a_picture_replaces_the_emblem_unless_it_cannot_be_read():
    picture, file = pygame.Surface((30, 50)), io.BytesIO()
    picture.fill((0, 200, 0))
    pygame.image.save(picture, file, "face.png")
    red, green, _, _ = drawn(replace(ORC, picture=file.getvalue())).get_at((80, 80))
    assert (red, green > 190) == (0, True)
    assert pixels(drawn(replace(ORC, picture=b"not a picture"))) == pixels(drawn(ORC))
