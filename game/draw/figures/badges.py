"""The marks of a figure's conditions, in the units of a token's base of radius 50."""

from collections.abc import Sequence

import pygame

from game.battle.model.conditions import CONDITIONS, rows_of
from game.battle.model.effects import DODGING, Effect
from game.battle.model.figure import Figure
from game.draw.primitives import icons, shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour

_STATUS_BADGES = {"unconscious": ("sleep",), "dying": ("blood",)}
_CORNERS = ((-1, -1), (-1, 1), (1, -1))
"""The fourth has the token's number."""
_APART, _RADIUS = 46, 15.8
NIGHT, MOONLIGHT, _PAPER = (22, 30, 84), (178, 205, 255), (236, 232, 220)
_COLOURS: dict[str, Colour] = {
    **{row.icon: (255, 128, 112) for row in CONDITIONS.values() if "act" in row.forbids},
    **dict.fromkeys(("boon", "shield"), theme.GOOD),
    **dict.fromkeys(("sleep", "invisible"), MOONLIGHT),
    "torch": (255, 150, 48),
    "plus": _PAPER,
    "bow": _PAPER,
}


def badges_of(figure: Figure) -> tuple[str, ...]:
    """An icon's name for each condition and effect, the gravest first, or a reminder's initials."""
    if not figure.is_standing:
        return _STATUS_BADGES.get(figure.status, ())
    slumbers = {effect.condition for effect in figure.effects if effect.ends_on_damage}
    badges = [
        "sleep" if name in slumbers and "act" in row.forbids else row.icon
        for name, row in rows_of(figure.conditions)
    ]
    badges += ["invisible"] * figure.is_invisible
    badges += ["torch"] * bool(figure.flame) + ["bow"] * bool(figure.watch)
    badges += [_effect_badge(effect) for effect in figure.effects if not effect.condition]
    return tuple(dict.fromkeys(badges))


def _effect_badge(effect: Effect) -> str:
    if effect.is_reminder:
        return f"'{effect.name[:2].capitalize()}"
    if effect.disease:
        return "diseased"
    if effect.name == "poisoned":
        return "poisoned"
    if effect.is_harmful:
        is_sapped = effect.levels or (effect.scores and all(n < 0 for _, n in effect.scores))
        return "drained" if is_sapped else "boon" if effect.scores else "bane"
    if effect.ac or effect.name == DODGING:
        return "shield"
    return (
        "boon" if effect.attack or effect.damage or effect.saves or effect.scores else "hourglass"
    )


def paint_sleeper(canvas: pygame.Surface, unit: float) -> None:
    """Night falls on a token."""
    centre = canvas.get_rect().center
    shapes.disc(canvas, centre, 42 * unit, theme.faded(NIGHT, 0.72))
    icons.draw_icon(canvas, "sleep", centre, round(58 * unit), theme.WHITE)
    shapes.ring(canvas, centre, 60 * unit, MOONLIGHT, 6 * unit)


def paint_badges(
    canvas: pygame.Surface, badges: Sequence[str], unit: float, growth: float = 1
) -> None:
    """Round the middle of the canvas. More than fit end in a plus. A small token's grow inwards."""
    apart, unit = (_APART - _RADIUS * (growth - 1)) * unit, unit * growth
    if len(badges) > len(_CORNERS):
        badges = (*badges[: len(_CORNERS) - 1], "plus")
    for name, (x, y) in zip(badges, _CORNERS, strict=False):
        centre = canvas.width / 2 + x * apart, canvas.height / 2 + y * apart
        paint_badge(canvas, name, centre, _RADIUS * unit)


def colour_of(name: str) -> Colour:
    return _PAPER if name.startswith("'") else _COLOURS.get(name, theme.WARNING)


def paint_badge(canvas: pygame.Surface, name: str, centre: Pixel, radius: float) -> None:
    """`name` is one of `badges_of`."""
    shapes.disc(canvas, centre, radius, theme.INK)
    shapes.disc(canvas, centre, 0.91 * radius, colour_of(name))
    if name.startswith("'"):
        letters = text.render(name[1:], round(1.08 * radius), theme.INK, True)
        ink = letters.get_bounding_rect()
        canvas.blit(letters, (centre[0] - ink.centerx, centre[1] - ink.centery))
    elif name == "torch":
        # It is no affliction, so it is the one that is light on dark.
        shapes.disc(canvas, centre, 0.8 * radius, theme.INK)
        for size, drop, colour in ((1.5, 0, colour_of(name)), (0.8, 0.25, (255, 238, 160))):
            flame = icons.emblem("flame", round(size * radius), colour)
            canvas.blit(flame, flame.get_rect(center=(centre[0], centre[1] + drop * radius)))
    else:
        icons.draw_icon(canvas, name, centre, round(1.4 * radius), theme.INK)
