"""Hit points: falling, bleeding and death, and the aid that stops the bleeding."""

from collections.abc import Iterator
from functools import partial

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import ActionSpent, Bled, Stabilised
from game.battle.model.figure import Figure, FigureId, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import CELL_FEET
from game.rules.combat.wounds import Wounds
from game.rules.rulebook import no_such_figure, switched_off
from game.rules.siege.turn import no_action_left
from game.rules.spaces.registry import space_of
from game.rules.traits.bodies import never_lingers
from game.rules.traits.melee.ferocity import Ferocity


def falls_at(house: HouseRules, figure: Figure) -> int:
    if Ferocity.key in figure.stats.traits:
        return house.dead_at
    return house.monsters_die_at if figure.stats.is_monster else house.unconscious_at


def status_by_wounds(house: HouseRules, figure: Figure) -> Status:
    if figure.hp > falls_at(house, figure):
        return "standing"
    if figure.stats.is_monster or figure.hp <= house.dead_at or never_lingers(figure.stats):
        return "dead"
    return "dying" if figure.hp <= house.dying_at and not figure.stable else "unconscious"


WOUNDS = Wounds(status_by_wounds)
feel_wounds = WOUNDS.feel


def bleed(state: State, figure: Figure) -> Resolving[State]:
    if state.house.dying_loses:
        state = yield Bled(figure.id, state.house.dying_loses)
    return (yield from feel_wounds(state, figure.id))


class Aid(Command):
    target: FigureId


def _aiding(ally: Figure) -> Action:
    tip = f"Its action stops {ally.name} bleeding"
    return Action(f"Aid {ally.name}", Aid(ally.id), target=ally.id, button="Aid", tip=tip)


def offer(state: State) -> Iterator[Action]:
    """The nearest first."""
    if state.house.aiding:
        (helper, _), space = state.current(), space_of(state)
        dying = (f for f in state.figures.values() if f.status == "dying" and f.side == helper.side)
        choices = tuple(map(_aiding, sorted(dying, key=partial(space.feet_between, helper))))
        refusal = None if choices else Refusal("not dying", "No ally is dying.")
        yield Action(
            "Aid the dying", None, "Its action", "heart", "Y", "figure", choices, refusal=refusal
        )


def check_aid(state: State, command: Aid) -> Refusal | None:
    helper, _ = state.current()
    if not state.house.aiding:
        return switched_off("Aiding the dying")
    if refusal := no_such_figure(state, command.target, helper.side):
        return refusal
    target = state.figures[command.target]
    if target.status != "dying":
        return Refusal("not dying", f"{target.name} is not bleeding to death.")
    if not space_of(state).in_range(helper, target, CELL_FEET):
        return Refusal("out of reach", f"{helper.name} must be beside {target.name}.")
    return no_action_left(state)


def aid(state: State, command: Aid) -> Resolving[State]:
    yield ActionSpent("aid")
    state = yield Stabilised(command.target, by=state.current()[0].id)
    return (yield from feel_wounds(state, command.target))
