"""The marks of a figure's conditions, in the units of a token's base of radius 50."""

from collections.abc import Sequence

import pygame

from game.battle.model.conditions import CONDITIONS, rows_of
from game.battle.model.effects import DODGING, Effect
from game.battle.model.figure import Figure
from game.draw.primitives import icons, shapes, text, theme
from game.draw.primitives.theme import Colour

_STATUS_BADGES = {"unconscious": ("sleep",), "dying": ("blood",)}
_CORNERS = ((-1, -1), (-1, 1), (1, -1))
"""Of its cell, which a real miniature's base leaves clear. The fourth has the token's number."""
_APART, _RADIUS = 46, 15.8
_NIGHT, _MOONLIGHT, _PAPER = (22, 30, 84), (178, 205, 255), (236, 232, 220)
_COLOURS: dict[str, Colour] = {
    **{row.icon: (255, 128, 112) for row in CONDITIONS.values() if "act" in row.forbids},
    **dict.fromkeys(("boon", "shield"), theme.GOOD),
    **dict.fromkeys(("sleep", "invisible"), _MOONLIGHT),
    "plus": _PAPER,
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
    badges += ["torch"] * bool(figure.flame)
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


def paint_sleeper(canvas: pygame.Surface, unit: float, *, miniature: bool) -> None:
    """Night falls on a token, and a halo shows round a real miniature."""
    centre = canvas.get_rect().center
    if not miniature:
        shapes.disc(canvas, centre, 42 * unit, theme.faded(_NIGHT, 0.72))
        icons.draw_icon(canvas, "sleep", centre, round(58 * unit), theme.WHITE)
    shapes.ring(canvas, centre, 60 * unit, _MOONLIGHT, 6 * unit)


def paint_badges(
    canvas: pygame.Surface, badges: Sequence[str], unit: float, growth: float = 1
) -> None:
    """Round the middle of the canvas. More than fit end in a plus. A small token's grow inwards."""
    apart, unit = (_APART - _RADIUS * (growth - 1)) * unit, unit * growth
    if len(badges) > len(_CORNERS):
        badges = (*badges[: len(_CORNERS) - 1], "plus")
    for name, (x, y) in zip(badges, _CORNERS, strict=False):
        centre = canvas.width / 2 + x * apart, canvas.height / 2 + y * apart
        initials = name[1:] if name.startswith("'") else ""
        colour = _PAPER if initials else _COLOURS.get(name, theme.WARNING)
        shapes.disc(canvas, centre, _RADIUS * unit, theme.INK)
        shapes.disc(canvas, centre, (_RADIUS - 1.4) * unit, colour)
        if initials:
            letters = text.render(initials, round(17 * unit), theme.INK, True)
            ink = letters.get_bounding_rect()
            canvas.blit(letters, (centre[0] - ink.centerx, centre[1] - ink.centery))
        else:
            icons.draw_icon(canvas, name, centre, round(22 * unit), theme.INK)
