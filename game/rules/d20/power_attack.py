"""Choosing how much to Power Attack by. The choice stands until it is changed."""

from collections.abc import Iterator

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Tallied
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.d20.characters import d20_stats
from game.rules.d20.turn import has_acted
from game.rules.rulebook import deed
from game.rules.traits.melee.feats import PowerAttack

_MOST = 20


class SetPowerAttack(Command):
    points: int


def _most(figure: Figure) -> int:
    has_it = PowerAttack.key in figure.stats.traits
    return min(_MOST, d20_stats(figure.stats).base_attack) if has_it else 0


def _offer(state: State) -> Iterator[Action]:
    figure, _ = state.current()
    if (most := _most(figure)) > 0:
        now = figure.tallies.get(PowerAttack.key, 0)
        choices = tuple(
            Action(
                f"{-n} to hit, for more damage" if n else "None", SetPowerAttack(n),
                name=f"trades {n} of its aim for power" if n else "gives up power for aim",
            )
            for n in (*range(1, most + 1), 0)
        )  # fmt: skip
        label = f"Power Attack: {-now} to hit…" if now else "Power Attack…"
        yield Action(
            label, None, "No action", "sword", "Shift+P", "list", choices,
            button=f"Power {-now}" * bool(now), tip="Change how much it trades for damage",
        )  # fmt: skip


def _check(state: State, command: SetPowerAttack) -> Refusal | None:
    figure, turn = state.current()
    if has_acted(turn):
        return Refusal("acted", f"{figure.name} must choose before it attacks.")
    if not 0 <= command.points <= max(0, _most(figure)):
        return Refusal("too much", f"{figure.name} cannot Power Attack by {command.points}.")
    if command.points == figure.tallies.get(PowerAttack.key, 0):
        return Refusal("no change", "That is what it does now.")
    return None


def _set(state: State, command: SetPowerAttack) -> Resolving[State]:
    return (yield from happen(Tallied(state.current()[0].id, PowerAttack.key, command.points)))


POWER_ATTACK = deed(SetPowerAttack, _check, _set, role="boost", offer=_offer)
