"""What happened in one turn, drawn on the mat as it stood before."""

from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from game.ai.review.timeline import Step, Timeline
from game.battle.model import events as ev
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.board.terrain import Cover
from game.draw.figures.motion import power_colour
from game.draw.overlays.previews import Mark, Previews
from game.draw.overlays.tactics import TagMark
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.rules.spaces.registry import space_of
from game.ui.battle.advice_marks import PathMark
from game.ui.battle.power_preview import AreaMark

PLAYED: Colour = theme.WHITE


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
