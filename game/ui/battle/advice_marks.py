"""A piece of advice drawn on the mat: its path, its target and its area."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from game.ai.computer_view import Advice
from game.ai.rehearsal import rehearsed
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import Mark, Previews, percent
from game.draw.overlays.tactics import BlowMark, RisksMark, TagMark
from game.draw.primitives import shapes, theme
from game.draw.primitives.theme import Colour, faded
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, CoverArea, EndTurn, Flee, GetUp, Move, Strike, UseDoor
from game.ui.battle.field import DoorMark
from game.ui.battle.power_preview import AreaMark, FigureMark, plan_marks
from game.util.words import sentence

ADVICE: Colour = theme.GOOD
_DEEDS: dict[type[Command], tuple[str, str]] = {
    GetUp: ("Get up", "get-up"),
    Flee: ("Flee", "flee"),
}


@dataclass(frozen=True)
class PathMark:
    """Unlike a path under the pointer, it has a colour of its own and an arrow's head."""

    figure: Figure
    move: MovePlan
    colour: Colour

    def draw(self, previews: Previews) -> None:
        figure, path, surface, line = self.figure, self.move.path, previews.surface, previews.line
        points = previews.route(figure, path)
        radius = previews.radius(figure)
        shapes.disc(surface, points[-1], radius, faded(theme.INK, 0.45))
        shapes.polyline(surface, points, faded(theme.INK, 0.7), line * 2.4)
        shapes.polyline(surface, points, self.colour, line * 1.3)
        shapes.ring(surface, points[-1], radius, self.colour, line * 1.3)
        shapes.arrow_head(surface, points[-2], points[-1], self.colour, line * 5)


def advice_marks(
    rules: RuleSet, view: State, advice: Advice, colour: Colour = ADVICE
) -> list[Mark]:
    """To be drawn over `view`, the state that it was given for. Work them out once, and keep them.

    They end at the first command that the rules would refuse.
    """
    ground: list[Mark] = []
    tags: dict[int, TagMark] = {}
    actor, state = view.current()[0], view
    for command in advice.commands:
        going_on = state.acting is not None and state.acting.id == actor.id
        if not going_on or isinstance(command, EndTurn) or rules.check(state, command):
            break
        for mark in _marks(rules, state, command, colour):
            if isinstance(mark, TagMark):
                tags.setdefault(mark.figure.id, mark)
            else:
                ground.append(mark)
        state = rehearsed(rules, state, command)
    return [*ground, *tags.values()] or [TagMark(actor, "End turn", colour, "end-turn")]


def _marks(rules: RuleSet, state: State, command: Command, colour: Colour) -> Iterator[Mark]:
    figure = state.current()[0]
    if isinstance(move := rules.plan_move(state, command), MovePlan):
        yield from _walk(figure, move, colour) if isinstance(command, Move) else ()
        yield RisksMark(figure, move)
    match command:
        case UseDoor():
            yield DoorMark(command.door, colour, 1.3)
        case Strike():
            plan = rules.plan_attack(state, figure, state.figures[command.target], command.attack)
            yield from _blow(state, figure, plan, colour) if isinstance(plan, AttackPlan) else ()
        case Charge():
            charge = rules.plan_charge(state, command.target, command.attack)
            if not isinstance(charge, Refusal):
                run, blow = charge
                yield from _walk(figure, run, colour)
                yield RisksMark(figure, run)
                yield from _blow(state, replace(figure, at=run.path[-1]), blow, colour, "charge")
        case UsePower():
            if isinstance(power := rules.plan_power(state, command), PowerPlan):
                yield from plan_marks(state, power)
                yield TagMark(figure, sentence(power.power.name), colour, "sparkle")
        case CoverArea():
            if not isinstance(watch := rules.plan_cover(state, command), Refusal):
                yield AreaMark(watch.cells, faded(colour, 0.22), colour)
                yield TagMark(figure, "Cover the area", colour, "eye")
        case _ if type(command) in _DEEDS:
            words, icon = _DEEDS[type(command)]
            yield TagMark(figure, words, colour, icon)
        case _ if (role := rules.role_of(command)) in ("parry", "guard", "manoeuvre"):
            for action in rules.actions(state, role):
                for choice in (c for c in (action, *action.choices) if c.command == command):
                    on = figure if choice.target is None else state.figures[choice.target]
                    yield TagMark(on, action.title, colour, action.icon)


def _walk(figure: Figure, move: MovePlan, colour: Colour) -> list[Mark]:
    return [PathMark(figure, move, colour)] if move.path else []


def _blow(
    state: State, attacker: Figure, plan: AttackPlan, colour: Colour, icon: str = "sword"
) -> Iterator[Mark]:
    target = state.figures[plan.target]
    yield BlowMark(plan, attacker.at)
    yield FigureMark(target.id, colour)
    words = "Attack" if plan.attack.called else percent(plan.chance("hit"))
    yield TagMark(target, words, colour, "bow" if plan.attack.is_ranged else icon)
