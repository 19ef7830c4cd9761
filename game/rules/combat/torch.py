"""Putting a torch to a fallen creature that regenerates. Anyone is taken to have one."""

from collections.abc import Callable, Iterator
from functools import partial

from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import ActionSpent, Revealed, TraitUsed
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import CELL_FEET
from game.rules.rulebook import Rule, deed, no_such_figure
from game.rules.spaces.registry import space_of
from game.rules.traits.damage import defences, left_of
from game.rules.traits.damage_types import types_of
from game.rules.traits.defences.regeneration import regenerates, will_heal
from game.rules.traits.trait import Mechanics

TORCH = Attack("the torch", 0, Dice((), 1), types=("fire",))


class Burn(Command):
    target: FigureId


def fallen(state: State, figure: Figure) -> list[Figure]:
    """Its enemies who are down but regenerating, the nearest first."""
    found = [f for f in state.figures.values() if f.status == "unconscious" and regenerates(f)]
    enemies = (each for each in found if each.side != figure.side and not each.is_waiting)
    return sorted(enemies, key=partial(space_of(state).feet_between, figure)) if found else []


def would_kill(target: Figure) -> bool:
    lasts = not will_heal(defences(target, types_of(TORCH)))
    return lasts and left_of(target, TORCH.damage.bonus, TORCH) > 0


def _offer(state: State) -> Iterator[Action]:
    choices = tuple(
        Action(
            f"Put a torch to {each.name}", Burn(each.id), target=each.id, button="Torch",
            tip=f"Its action puts a torch to {each.name}",
        )
        for each in fallen(state, state.current()[0])
    )  # fmt: skip
    if choices:
        yield Action("Burn the fallen", None, "Its action", "burst", "Y", "figure", choices)


def torch_rule(rules: Mechanics, no_action_left: Callable[[State], Refusal | None]) -> Rule:
    def check(state: State, command: Burn) -> Refusal | None:
        figure, _ = state.current()
        if refusal := no_such_figure(state, command.target, figure.side):
            return refusal
        target = state.figures[command.target]
        if target not in fallen(state, figure):
            return Refusal("not down", f"{target.name} is no fallen enemy that could rise again.")
        if refusal := no_action_left(state):
            return refusal
        if not space_of(state).in_range(figure, target, max(CELL_FEET, figure.stats.reach)):
            return Refusal("out of reach", f"{figure.name} must be beside {target.name}.")
        return None

    def burn(state: State, command: Burn) -> Resolving[State]:
        figure, _ = state.current()
        if figure.hidden:
            yield Revealed(figure.id)
        yield ActionSpent("torch")
        state = yield TraitUsed(figure.id, "puts a torch to", command.target)
        return (yield from rules.wound(state, TORCH, figure, [state.figures[command.target]]))

    return deed(Burn, check, burn, role="finish", offer=_offer)
