"""How a battle ends: victory, flight, concession, or being called off."""

from game.battle.model.commands import Refusal
from game.battle.model.events import BattleEnded, StatusChanged
from game.battle.model.state import Outcome, State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.lingering import is_out_for_good
from game.rules.commands import CallOff, Concede, Surrender
from game.rules.rounds.arrivals import call_off_arrivals
from game.rules.rulebook import no_such_side
from game.rules.traits.defences.regeneration import will_rise


def sides_standing(state: State) -> set[str]:
    return {figure.side for figure in state.fighting()}


def sides_in_the_fight(state: State) -> set[str]:
    """Those with someone standing or about to regenerate, or whose round to arrive is set.

    One who will never act again does not count. With no GM, waiting groups count too, unless the
    party is out of it.
    """
    sides = {
        figure.side
        for figure in state.figures.values()
        if (figure.status == "standing" and not is_out_for_good(state, figure))
        or (isinstance(figure.arrives, int) and figure.is_due)
        or will_rise(figure)
        if figure.alert or not figure.group
    }
    if state.awaits_groups and sides and state.party in {*sides, None}:
        sides.update(f.side for f in state.standing() if not is_out_for_good(state, f))
    return sides


def outcome_of(before: State, state: State) -> Outcome | None:
    """The outcome if a command has left at most one side in the fight."""
    sides = sides_in_the_fight(state)
    if len(sides) > 1:
        return None
    winner = next(iter(sides), None)
    last = [state.figures.get(f.id) for f in before.fighting() if f.side != winner]
    ends = {figure.status for figure in last if figure}
    if "surrendered" in ends:
        return Outcome(winner, "concession")
    return Outcome(winner, "flight" if "fled" in ends else "victory")


def surrender(state: State, command: Surrender) -> Resolving[State]:
    return (yield from happen(StatusChanged(state.current()[0].id, "surrendered")))


def check_concede(state: State, command: Concede) -> Refusal | None:
    if command.side in sides_in_the_fight(state):
        return None
    beaten = Refusal("beaten", f"No one is left standing for {command.side}.")
    return no_such_side(state, command.side) or beaten


def concede(state: State, command: Concede) -> Resolving[State]:
    for figure in list(state.figures.values()):
        if figure.is_waiting and not state.awaits_groups:
            continue
        if figure.side == command.side and (figure.is_standing or will_rise(figure)):
            state = yield StatusChanged(figure.id, "surrendered")
    return (yield from call_off_arrivals(state, command.side))


def call_off(state: State, command: CallOff) -> Resolving[State]:
    return (yield from happen(BattleEnded(Outcome(None, "called off"))))
