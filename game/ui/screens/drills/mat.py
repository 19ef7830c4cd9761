"""A drill on the mat: the part of the map that is shown, its ground, and its answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace
from pygame import Rect

from game.ai.drills.decision import Decision
from game.ai.drills.drill import Drill
from game.draw.overlays.covered_areas import AimedAreaMark
from game.draw.overlays.previews import Mark, Previews
from game.draw.overlays.tactics import BlowMark, RisksMark, RunMark, TagMark, TargetMark
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.grid.cells import Cell, parse_cell
from game.rules.rule_sets import rules_of
from game.ui.battle.power_preview import AreaMark
from game.ui.kit.map_view import MapView


def framed(drill: Drill, area: Rect) -> Camera:
    (left, top), (right, bottom) = map(drill.setup.terrain.grid.centre, drill.view)
    camera = Camera.fitting((right - left + 1, bottom - top + 1), area)
    return camera.placing(((left + right) / 2, (top + bottom) / 2), area.center)


class DrillView(MapView):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill.setup.terrain.grid.extent)
        self._drill = drill

    def fit(self) -> None:
        super().fit()
        self.camera = framed(self._drill, self._area)


def ground_mark(cells: Iterable[Cell], colour: theme.Colour) -> Mark:
    return AreaMark(frozenset(cells), theme.faded(colour, 0.22), colour)


@dataclass(frozen=True)
class NamesMark:
    """Labels the cells that some words name, so that no one has to count rows."""

    words: str

    def draw(self, previews: Previews) -> None:
        for cell in filter(None, map(parse_cell, re.findall(r"\b[A-Z]\d+\b", self.words))):
            x, y = previews.grid.centre(cell)
            foot = previews.camera.to_screen((x, y + 0.5))
            shapes.pill(previews.surface, str(cell), foot, previews.text_size, anchor="midbottom")


def answer_marks(model: Decision, so_far: Decision) -> list[Mark]:
    """The parts of the answer that the player has yet to do, numbered in their order."""
    start, end, blow = model.start.current()[0], model.hero, model.blow
    move_step, attack_step = (2, 1) if blow and blow.at == start.at else (1, 2)
    marks: list[Mark] = []
    tags: list[Mark] = []
    if model.moves and not so_far.moves:
        marks += [ground_mark([end.cell], theme.GOOD)]
        marks += [RunMark(start, move) for move in model.moves]
        tags += [TagMark(end, f"{move_step}. Move to {end.at}", theme.GOOD, "boot")]
    if blow and not so_far.blow:
        target = model.start.figures[blow.plan.target]
        icon = "bow" if blow.plan.attack.is_ranged else "sword"
        marks += [BlowMark(blow.plan, blow.at), TargetMark(target, theme.GOOD)]
        tags += [TagMark(target, f"{attack_step}. Attack", theme.GOOD, icon)]
    if (watch := end.watch) and not so_far.hero.watch:
        middle = replace(end, at=watch.centre)
        marks += [
            AimedAreaMark(
                start, watch.cells, frozenset(rules_of(model.end).shootable(model.end, end))
            )
        ]
        tags += [TagMark(middle, f"Cover {watch.centre}", theme.GOOD, "target")]
    return [*marks, *tags]


def mistake_marks(decision: Decision) -> list[Mark]:
    """The paths that gave free attacks, with who had them."""
    marks: list[Mark] = []
    figure = decision.start.current()[0]
    for move in decision.moves:
        if move.free_attacks:
            marks += [RunMark(figure, move), RisksMark(figure, move)]
        figure = replace(figure, at=move.path[-1]) if move.path else figure
    return marks
