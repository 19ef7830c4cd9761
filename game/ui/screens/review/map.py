"""The map in the review: the replay with each turn's trail, or a turn beside the veteran's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.ai.computer_view import Advice, ComputerView
from game.ai.rehearsal import rehearse
from game.ai.review.decisions import Judgement
from game.ai.review.timeline import Step, Timeline
from game.battle.model import events as ev
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.board.terrain import Cover
from game.draw.compositor.scene import Scene
from game.draw.figures.motion import Motion, power_colour
from game.draw.figures.tokens import centre_of
from game.draw.overlays.objectives import objective_marks
from game.draw.overlays.previews import Mark, Previews
from game.draw.overlays.tactics import TagMark
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.theme import Colour
from game.grid.cells import Point
from game.rules.rounds.objectives import ground_to_hold
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.ui.battle.advice_marks import ADVICE, PathMark, advice_marks
from game.ui.battle.context import scene_of
from game.ui.battle.field import Moment, draw_field
from game.ui.battle.hover_card import card_in
from game.ui.battle.match import Match
from game.ui.battle.picking import figure_at
from game.ui.battle.power_preview import AreaMark
from game.ui.kit.cards import draw_card
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.map_view import MapView
from game.ui.screens.review.model import ReviewModel
from game.ui.screens.review.wording import odds_of, signed
from game.util.words import sentence

_MARGIN = 2.5
"""Cells shown round what a turn touches."""
_LARGEST_CELL = 42
_MOST_ODDS = 3
_CREDITED = "The dice broke into this turn, so it is credited with the best finish."
PLAYED: Colour = theme.WHITE


class _Line(NamedTuple):
    """One way to play the turn."""

    title: str
    icon: str
    colour: Colour
    score: str
    words: list[tuple[str, float, Colour]]
    marks: tuple[Mark, ...]


class ReviewMap:
    def __init__(self, model: ReviewModel, match: Match, scene: Scene) -> None:
        """`scene` is of the map that the match is on."""
        self._model, self._match, self._scene, self._map = model, match, scene, match.state.map
        self.view = MapView(scene.grid.extent)
        self._trail: tuple[int, tuple[Mark, ...]] = (-1, ())
        self._compared: tuple[Judgement, list[_Line], list[Point]] | None = None

    def handle(self, event: pygame.Event) -> None:
        if not self._model.comparing:
            self.view.handle(event)

    def draw(self, gui: Gui, area: Rect) -> None:
        """It paints the whole window, so comes first."""
        if (shown := self._model.replay.state).map != self._map:
            self._map, self._scene = shown.map, scene_of(self._match, shown)
            self.view = MapView(self._scene.grid.extent)
        if judgement := self._model.comparing:
            gui.surface.fill(theme.BACKDROP)
            self._draw_comparison(gui, area, judgement)
            return
        replay = self._model.replay
        state = replay.state
        if self._trail[0] != replay.at:
            self._trail = replay.at, tuple(trail(replay.timeline, replay.step))
            if replay.step.figure:
                self.view.reveal(centre_of(replay.step.state, replay.step.figure))
        marks = () if replay.playing else self._trail[1]
        moment = Moment(state, replay.playback.motion(), marks=(*objective_marks(state), *marks))
        self._paint(gui, gui.surface, self.view.place(area, gui.scale), moment, area)

    def draw_hover_card(self, gui: Gui, area: Rect) -> None:
        if self._model.comparing or self.view.panning or not gui.free_pointer:
            return
        state, camera = self._model.replay.state, self.view.camera
        if figure := figure_at(state, camera.to_mat(gui.free_pointer)):
            side = camera.scale * 1.3 + gui.px(28)
            beside = Rect(0, 0, side, side).move_to(
                center=camera.to_screen(centre_of(state, figure))
            )
            draw_card(gui, card_in(state, figure), beside, [], area)

    def _paint(
        self, gui: Gui, surface: pygame.Surface, camera: Camera, moment: Moment, room: Rect | None
    ) -> None:
        self._scene.draw_map(surface, camera, moment.state, self._model.gm)
        draw_field(surface, camera, self._scene, moment, gui.scale, room=room)

    def _draw_comparison(self, gui: Gui, area: Rect, judgement: Judgement) -> None:
        if self._compared is None or self._compared[0] is not judgement:
            points = [*_touched(judgement, judgement.played), *_touched(judgement, judgement.best)]
            self._compared = judgement, _lines(judgement, self._model.own_side), points
        _, lines, points = self._compared
        # Of one size, so that both show the same ground.
        panes = [
            Rect(pane.topleft, ((area.width - gui.gap) // 2, pane.height))
            for pane in columns(area, 2, gui.gap)
        ]
        width = panes[0].width - 2 * gui.px(12)
        caption = max(_caption_height(gui, line, width) for line in lines) + 2 * gui.gap
        for pane, line in zip(panes, lines, strict=True):
            gui.panel(pane)
            _draw_heading(gui, padded(cut_top(pane, gui.px(38)), gui.px(12), 0), line)
            words = padded(cut_bottom(pane, min(caption, pane.height // 2)), gui.px(12), gui.gap)
            for text, size, colour in line.words:
                cut_top(words, gui.paragraph(words, text, size, colour), gui.px(2))
            window = padded(pane, 1, 0).clip(gui.rect)
            camera = _framing(points, window.size, self._scene.grid.extent, gui.scale)
            ai_view = judgement.ai_view.view
            moment = Moment(ai_view, Motion(), marks=(*objective_marks(ai_view), *line.marks))
            self._paint(gui, gui.surface.subsurface(window), camera, moment, None)


def _lines(judgement: Judgement, own_side: str | None) -> list[_Line]:
    ai_view = judgement.ai_view
    is_alike = judgement.differs and judgement.played.reason == judgement.best.reason

    def line(title: str, icon: str, colour: Colour, score: str, advice: Advice) -> _Line:
        # The veteran's excuse for standing still need not be true of a person's turn.
        is_idle = not advice.commands and advice.commands != judgement.best.commands
        story = f"{ai_view.view.current()[0].name} does nothing." if is_idle else advice.reason
        words: list[tuple[str, float, Colour]] = [(story, theme.BODY, theme.TEXT)]
        if is_alike and (where := _where_it_ends(ai_view, advice)):
            words.append((where, theme.SMALL, theme.TEXT))
        odds = list(dict.fromkeys(odds_of(ai_view, advice.commands)))[:_MOST_ODDS]
        words += [(text, theme.SMALL, theme.BAD if risk else theme.MUTED) for text, risk in odds]
        if advice is judgement.played and judgement.credited:
            words.append((_CREDITED, theme.SMALL, theme.MUTED))
        marks = advice_marks(ai_view.rules, ai_view.view, advice, colour)
        return _Line(title, icon, colour, score, words, tuple(marks))

    who = "You" if judgement.side == own_side else sentence(judgement.side)
    lost, gained = ("As good", "")
    if judgement.differs:
        lost, gained = "", f"{signed(judgement.loss)} hp"
    return [
        line(f"{who} played", "person", PLAYED, lost, judgement.played),
        line("The veteran would play", "computer", ADVICE, gained, judgement.best),
    ]


def _where_it_ends(ai_view: ComputerView, advice: Advice) -> str:
    """It tells apart two turns that are told in the same words."""
    _, after = rehearse(ai_view, advice.commands)
    actor, objective = after.figures[ai_view.view.current()[0].id], after.objective
    words = f"It ends at {place_name(after, actor.at)}"
    if objective and objective.kind == "hold-ground":
        ground = ground_to_hold(after.terrain, objective.area)
        is_on = not set(ground.cells).isdisjoint(space_of(after).cells(actor))
        words += f", {'on' if is_on else 'off'} the ground to hold"
    return words + "."


def _draw_heading(gui: Gui, rect: Rect, line: _Line) -> None:
    gui.icon(line.icon, cut_left(rect, gui.px(18), gui.gap).center, 18, line.colour)
    score = cut_right(rect, gui.text_width(line.score, bold=True), gui.gap)
    gui.text(score, line.score, colour=theme.GOOD, bold=True)
    gui.text(rect, line.title, colour=line.colour, bold=True)


def _caption_height(gui: Gui, line: _Line, width: int) -> int:
    return sum(gui.paragraph_height(text, width, size) + gui.px(2) for text, size, _ in line.words)


def _touched(judgement: Judgement, advice: Advice) -> Iterator[Point]:
    """Where the figure goes, and everyone that it deals with."""
    view = judgement.ai_view.view
    actor = view.current()[0]
    happenings, after = rehearse(judgement.ai_view, advice.commands)
    figures: list[Figure] = [actor, after.figures[actor.id]]
    for state, event in happenings:
        figures.append(state.figures[actor.id])
        if isinstance(event, ev.Attacked):
            figures += state.figures[event.plan.attacker], state.figures[event.plan.target]
        elif isinstance(event, ev.PowerUsed):
            figures += (state.figures[key] for key in event.targets)
    return (centre_of(view, figure) for figure in figures)


def _framing(points: Sequence[Point], size: tuple[int, int], extent: Point, unit: float) -> Camera:
    """Close on the points, and showing no more than it must of what lies off the map."""
    spans = [(min(axis), max(axis)) for axis in zip(*points, strict=True)]
    fits = (
        room / (high - low + 2 * _MARGIN) for room, (low, high) in zip(size, spans, strict=True)
    )
    scale = min(_LARGEST_CELL * unit, *fits)

    def origin(axis: int) -> float:
        spare = size[axis] - extent[axis] * scale
        centred = size[axis] / 2 - sum(spans[axis]) / 2 * scale
        return spare / 2 if spare > 0 else min(0, max(spare, centred))

    return Camera(scale, scale, (origin(0), origin(1)))


@dataclass(frozen=True)
class _Blow:
    attacker: Figure
    victim: Figure
    plan: AttackPlan

    def draw(self, previews: Previews) -> None:
        bare = replace(self.plan, bystanders=(), cover=Cover.NONE)
        previews.sight_line(self.attacker, self.victim, bare)


def trail(timeline: Timeline, step: Step) -> list[Mark]:
    marks: list[Mark] = []
    paths: dict[FigureId, tuple[Figure, list[Position]]] = {}
    tolls: dict[FigureId, list[str]] = defaultdict(list)
    places: dict[FigureId, Figure] = {}
    for state, event in timeline.happenings(step):
        figures = state.figures
        if isinstance(event, ev.Stepped) and timeline.knows(figures[event.figure]):
            paths.setdefault(event.figure, (figures[event.figure], []))[1].append(event.to)
        elif isinstance(event, ev.Attacked):
            marks.append(
                _Blow(figures[event.plan.attacker], figures[event.plan.target], event.plan)
            )
        elif isinstance(event, ev.PowerUsed) and event.template:
            cells, colour = space_of(state).area(event.template), power_colour(event.power)
            marks.append(AreaMark(cells, theme.faded(colour, 0.22), colour))
        if (toll := _toll(state, event)) and timeline.knows(figures[toll[0]]):
            tolls[toll[0]].append(toll[1])
            places[toll[0]] = figures[toll[0]]
    walks = (
        PathMark(who, MovePlan(tuple(path), 0, (), True), PLAYED) for who, path in paths.values()
    )
    labels = (
        TagMark(places[key], ", ".join(words), _colour(words)) for key, words in tolls.items()
    )
    return [*walks, *marks, *labels]


def _toll(state: State, event: ev.Event) -> tuple[FigureId, str] | None:
    match event:
        case ev.Attacked(struck=None):
            return event.plan.target, "Miss"
        case ev.Attacked(struck=int(key)) | ev.Hurt(figure=key):
            return key, f"−{event.damage}"
        case ev.Healed():
            return event.figure, f"+{event.hp}"
        case ev.StatusChanged() if state.figures[event.figure].is_standing:
            return event.figure, event.status
        case ev.EffectSet() if not event.effect.against:
            return event.figure, event.effect.name
    return None


def _colour(words: list[str]) -> Colour:
    signs = {word[:1] for word in words}
    return theme.BAD if "−" in signs else theme.GOOD if "+" in signs else theme.TEXT
