"""A drill's written deeds, such as "move D3", as commands for the position that they meet."""

from collections.abc import Sequence
from typing import TypeAlias

from game.ai.drills.drill import AverageDice
from game.ai.drills.replies import approach, best_area
from game.battle.engine.history import Battle
from game.battle.model.commands import Command, Refused
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.grid.cells import parse_cell
from game.rules.combat.powers import UsePower
from game.rules.commands import CoverArea, EndTurn, Move, Strike
from game.rules.rule_sets import rules_of

Order: TypeAlias = tuple[FigureId, Command]
"""A command, and who is to give it."""


def figure_named(state: State, name: str) -> Figure:
    """Raises ValueError."""
    for figure in state.figures.values():
        if figure.name == name:
            return figure
    raise ValueError(f"there is no '{name}'")


def play_deeds(start: State, deeds: Sequence[str]) -> Battle:
    """By the acting figure, with average dice. Raises ValueError or Refused."""
    battle = AverageDice(start)
    for deed in deeds:
        for command in _commands(battle.state, deed):
            battle.play(command)
    return battle


def scripted(state: State, script: Sequence[str], *, strict: bool = True) -> list[Order]:
    """For lines such as "Orc 2: chase Fighter". Unless `strict`, it skips what cannot be done.

    Raises ValueError or Refused.
    """
    battle, orders = AverageDice(state), list[Order]()
    for line in script:
        name, _, deed = line.partition(": ")
        figure = figure_named(state, name)
        try:
            if not pass_to(battle, figure.id):
                raise ValueError(f"{name} has no turn")
            for command in _commands(battle.state, deed):
                battle.play(command)
                orders.append((figure.id, command))
        except (ValueError, Refused):
            if strict:
                raise
    return orders


def pass_to(battle: Battle, figure: FigureId) -> bool:
    """Ends turns until it is this figure's. False if that does not come within a round."""
    for _ in battle.state.order:
        if (acting := battle.state.acting) is None or acting.id == figure:
            break
        if battle.state.figures[figure].can_act:
            battle.play(EndTurn())
    return battle.state.turn is not None and battle.state.turn.figure == figure


def _commands(state: State, deed: str) -> Sequence[Command]:
    rules, (figure, _) = rules_of(state), state.current()
    verb, _, what = deed.partition(" ")
    cell = parse_cell(what)
    if verb == "move" and cell and (path := rules.safest_paths(state).get(cell)):
        return [Move(path)]
    if verb == "attack":
        return [Strike(figure_named(state, what).id)]
    if verb == "chase" and (way := approach(state, figure, figure_named(state, what))):
        return way.commands
    if verb == "cover" and cell:
        return [CoverArea(cell)]
    if verb == "blast" and (blast := best_area(state, figure)):
        return blast.commands
    name, _, aim = what.rpartition(" at ")
    powers = [power.name for power in figure.stats.powers]
    if verb == "cast" and name in powers:
        cell = parse_cell(aim)
        return [UsePower(powers.index(name), None if cell else figure_named(state, aim).id, cell)]
    for action in rules.actions(state):
        if action.command and action.label.casefold().startswith(deed):
            return [action.command]
    raise ValueError(f"'{deed}' cannot be done")
