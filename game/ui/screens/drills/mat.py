"""A drill on the mat: the part of the map that is shown, its ground, and its answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace
from pygame import Rect

from game.ai.drills.decision import Decision
from game.ai.drills.drill import Drill
from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.draw.overlays.covered_areas import AimedAreaMark
from game.draw.overlays.previews import Mark, Previews
from game.draw.overlays.tactics import BlowMark, RisksMark, RunMark, TagMark, TargetMark
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.grid.cells import Cell, parse_cell
from game.rules.combat.powers import UsePower
from game.rules.commands import CoverArea, Move, Strike
from game.ui.battle.power_preview import AreaMark, plan_marks
from game.ui.kit.map_view import MapView
from game.util.words import sentence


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
        self.camera = framed(self._drill, self.area)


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
    done = {type(command) for _, command in so_far.deeds}
    marks: list[Mark] = []
    tags: list[Mark] = []
    for number, (state, command) in enumerate(model.deeds, 1):
        if type(command) not in done:
            on, words, icon, ground = _shown(model, state, command)
            marks += ground
            tags.append(
                TagMark(on, f"{number}. " * (len(model.deeds) > 1) + words, theme.GOOD, icon)
            )
    # The first tag to be drawn gets the best place, and a target is harder to tell than a cell.
    return [*marks, *reversed(tags)]


def _shown(
    model: Decision, state: State, command: Command
) -> tuple[Figure, str, str | None, list[Mark]]:
    """Where a deed's tag goes, its words and its icon, and what is drawn under it."""
    rules, hero = model.rules, state.current()[0]
    if isinstance(command, Move) and isinstance(move := rules.plan_move(state, command), MovePlan):
        there = replace(hero, at=move.path[-1])
        marks = [ground_mark([there.cell], theme.GOOD), RunMark(hero, move)]
        return there, f"Move to {there.at}", "boot", marks
    if isinstance(command, Strike) and (blow := model.blow):
        target = state.figures[command.target]
        marks = [BlowMark(blow.plan, blow.at), TargetMark(target, theme.GOOD)]
        return target, "Attack", "bow" if blow.plan.attack.is_ranged else "sword", marks
    if isinstance(command, UsePower) and (casting := model.casting):
        name, marks = sentence(casting.plan.power.name), plan_marks(state, casting.plan)
        if command.aim is None:
            return state.figures[casting.plan.targets[0]], name, "sparkle", marks
        there = replace(hero, at=command.aim)
        marks.append(ground_mark([there.cell], theme.GOOD))
        return there, f"{name} at {command.aim}", "sparkle", marks
    if isinstance(command, CoverArea) and (watch := model.hero.watch):
        area = AimedAreaMark(hero, watch.cells, frozenset(rules.shootable(model.end, model.hero)))
        return replace(hero, at=watch.centre), f"Cover {watch.centre}", "target", [area]
    action = next(each for each in rules.actions(state) if each.command == command)
    return hero, action.title, action.icon, []


def mistake_marks(decision: Decision) -> list[Mark]:
    """The paths that gave free attacks, with who had them."""
    marks: list[Mark] = []
    figure = decision.start.current()[0]
    for move in decision.moves:
        if move.free_attacks:
            marks += [RunMark(figure, move)] if move.path else []
            marks.append(RisksMark(figure, move))
        figure = replace(figure, at=move.path[-1]) if move.path else figure
    return marks
