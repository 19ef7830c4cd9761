"""Every consequence of a power, on the mat and on the card, before the click."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import FigureId
from game.battle.model.plans import CheckPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.board.templates import Template
from game.draw.figures.motion import power_colour
from game.draw.overlays.previews import Mark, Previews, percent
from game.draw.primitives import shapes, theme
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell
from game.rules.combat.befalling import touches
from game.rules.combat.hazards import burnt_by
from game.rules.combat.power_odds import Prospect, prospects
from game.rules.players.view import PlayersView
from game.rules.spaces.registry import space_of
from game.ui.kit.cards import Odds, Part, Row
from game.ui.presenters.powers import effect_text, leaves_text
from game.util.words import sentence

_MOST_ROWS = 10
_MOST_FRIENDS = 4


@dataclass(frozen=True)
class AreaMark:
    cells: frozenset[Cell]
    fill: Colour | None
    edge: Colour
    templates: tuple[Template, ...] = ()
    """What it is the area of, if the table may show it."""

    def for_players(self, view: PlayersView) -> Mark | None:
        """Worked out again, since walls that they have not seen would shape it."""
        areas = (space_of(view.state).area(t) for t in self.templates if view.knows(t.origin))
        cells = view.known_of(frozenset().union(*areas))
        return AreaMark(cells, self.fill, self.edge) if cells else None

    def draw(self, previews: Previews) -> None:
        previews.region(self.cells, self.fill, self.edge)


@dataclass(frozen=True)
class FigureMark:
    """A ring or brackets round a figure, and perhaps a word under it."""

    figure: FigureId
    colour: Colour
    shared: bool = False
    ringed: bool = True
    warning: str = ""
    immune: bool = False
    """It is left unmarked, except on the table, where that would tell the players."""

    def for_players(self, view: PlayersView) -> Mark | None:
        is_shown = self.shared and self.figure in view.state.figures
        return replace(self, immune=False) if is_shown else None

    def draw(self, previews: Previews) -> None:
        figure = previews.state.figures.get(self.figure)
        if figure is None or self.immune:
            return
        if not self.ringed:
            previews.crosshair(figure, self.colour)
            return
        (x, y), line = previews.pixel(figure), previews.line
        radius = previews.radius(figure) + line * 1.6
        shapes.ring(previews.surface, (x, y), radius + line / 2, faded(theme.INK, 0.7), line * 2)
        shapes.ring(previews.surface, (x, y), radius, self.colour, line)
        if self.warning:
            shapes.pill(
                previews.surface, self.warning, (x, y + radius * 0.75), previews.text_size,
                theme.INK, self.colour,
            )  # fmt: skip


def cells_caught(state: State, plan: PowerPlan | Refusal | None) -> frozenset[Cell]:
    template = plan.template if isinstance(plan, PowerPlan) else None
    return space_of(state).area(template) if template else frozenset()


def plan_marks(state: State, plan: PowerPlan, shared: bool = False) -> list[Mark]:
    colour, marks = power_colour(plan.power), list[Mark]()
    if plan.template:
        templates = (plan.template,) * shared
        marks.append(AreaMark(cells_caught(state, plan), faded(colour, 0.28), colour, templates))
    friends = _friends_harmed(state, plan)
    for key in plan.targets:
        if key in friends:
            word = "Self" if key == plan.user else "Ally"
            marks.append(FigureMark(key, theme.BAD, shared, warning=word))
        else:
            marks.append(FigureMark(key, theme.WHITE, shared, immune=key in plan.immune))
    return marks


def _friends_harmed(state: State, plan: PowerPlan) -> list[FigureId]:
    if plan.user is None or not plan.power.is_harmful:
        return []
    side = state.figures[plan.user].side
    return [k for k in plan.targets if state.figures[k].side == side and k not in plan.immune]


def plan_card(rules: RuleSet, state: State, plan: PowerPlan) -> list[Part]:
    name, odds = sentence(plan.power.name), prospects(rules, state, plan)
    friends = _friends_harmed(state, plan)
    if plan.template is None:
        title = Row(f"{name} on {odds[0].figure.name}", "", theme.TEXT, True)
        return [title, *_warning(state, friends), *_one(plan, odds[0])]
    caught = f"catches {len(odds) or 'no one'}" * plan.power.does_something
    title = Row(name, caught, theme.TEXT, True)
    odds.sort(key=lambda each: each.figure.id not in friends)
    rows = [
        Row(_name(o), _fate(plan, o), theme.BAD if o.figure.id in friends else theme.TEXT)
        for o in odds[:_MOST_ROWS]
    ]
    if len(odds) > _MOST_ROWS:
        rows.append(Row(f"and {len(odds) - _MOST_ROWS} more"))
    if any(each.damage for each in odds):
        rows.append(Row("In brackets: the average damage"))
    if leaves := leaves_text(plan.power):
        rows.append(Row(sentence(leaves), colour=theme.TEXT))
    if burnt_by(state, plan.power, cells_caught(state, plan)):
        rows.append(Row("Burns away the webs that it touches", colour=theme.TEXT))
    return [title, *_warning(state, friends), None, *rows] if rows else [title]


def _warning(state: State, friends: Sequence[FigureId]) -> list[Part]:
    names = [state.figures[key].name for key in friends[:_MOST_FRIENDS]]
    more = f" and {len(friends) - len(names)} more" if len(friends) > len(names) else ""
    words = f"Harms your own side: {', '.join(names)}{more}"
    return [Row(words, colour=theme.BAD, bold=True)] if friends else []


def _name(odds: Prospect) -> str:
    return f"{odds.figure.name} (−{odds.damage:.0f})" if odds.damage else odds.figure.name


def _fate(plan: PowerPlan, odds: Prospect) -> str:
    power = plan.power
    if odds.immune:
        return "immune"
    if power.turns:
        fate = (
            f"destroyed {percent(odds.falls)}" if odds.falls else f"turned {percent(odds.touched)}"
        )
        return fate if odds.touched else "stands firm"
    parts = [f"resists {percent(1 - odds.touched)}"] * (odds.touched < 1)
    parts += [] if odds.saves is None else [f"saves {percent(odds.saves)}"]
    if odds.damage or odds.falls or power.damage:
        parts.append(f"drops {percent(odds.falls)}" if odds.figure.is_standing else "is down")
    if power.healing and not odds.damage:
        parts.append(f"+{odds.healing:.0f} hp")
    if power.effect and not parts:
        parts.append(power.effect.name)
    return " · ".join(parts)


def _needs(check: CheckPlan) -> str:
    least = max(1, check.needs - check.bonus)
    return f"needs {least}+, {percent(check.chance)}" if check.chance else "cannot succeed"


def _one(plan: PowerPlan, odds: Prospect) -> list[Part]:
    power, figure = plan.power, odds.figure
    if odds.immune:
        return [Row(f"{figure.name} is immune.", colour=theme.WARNING)]
    parts: list[Part] = []
    if power.is_harmful:
        chances = [("to take full effect", odds.full_effect, theme.GOOD)]
        chances += [("to drop it", odds.falls, theme.TEXT)] * bool(power.damage or odds.falls)
        parts += [Odds(tuple(chances)), None]
    for hurdle in plan.hurdles:
        against = hurdle.check.difficulty
        title = f"Miss chance {against}" if against.endswith("%") else f"Against {against}"
        parts.append(Row(title, _needs(hurdle.check)))
    for part in (part for part in (plan, *plan.then) if touches(part, figure.id)):
        for save in part.saves:
            parts.append(Row(f"{save.title.split()[0]} save ({save.difficulty})", _needs(save)))
        if dice := part.power.damage:
            parts.append(Row(f"Damage {dice}", f"{odds.damage:.1f} on average" * (part is plan)))
        if dice := part.power.healing:
            parts.append(Row(f"Heals {dice}", f"{odds.healing:.1f} on average", theme.GOOD))
        if effect := part.power.effect:
            when = f", if it has {part.power.only_if}" if part.power.only_if else ""
            parts.append(Row(sentence(effect_text(effect, part.power.duration)) + when))
    return [*parts, Row("Hit points", f"{figure.hp} / {figure.most_hp}")]


def peril_rows(rules: RuleSet, state: State, move: MovePlan) -> list[Part]:
    """The hazards on a path."""
    rows: list[Part] = []
    for plan in (peril.plan for peril in move.perils):
        [odds], name = prospects(rules, state, plan), sentence(plan.power.name)
        fates = [
            f"{part.effect.name} {percent(p)}" for part, p in odds.effects if part.effect and p
        ]
        fates += [f"{odds.damage:.0f} damage on average"] * bool(odds.damage)
        fates += [f"dropped {percent(odds.falls)}"] * bool(odds.falls)
        rows.append(
            Row(name, " · ".join(fates), theme.BAD if plan.power.is_harmful else theme.GOOD)
        )
    return rows
