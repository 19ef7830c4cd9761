"""All that the players may know. The table screen is drawn from this and from nothing else."""

from dataclasses import dataclass

from msgspec.structs import replace

from game.battle.figure import Figure, FigureId
from game.battle.rule_set import RuleSet
from game.battle.state import Ruling, State
from game.battle.view import view
from game.grid.cells import Point
from game.rules.common.fog_of_war import Cells, explored, in_sight, is_seen
from game.rules.common.players_memory import Memory

_ANY_AC = 10


@dataclass(frozen=True, eq=False)
class PlayersView:
    state: State
    """Only the figures in sight, with the ground and the doors as they were last seen."""
    seen: Cells
    known: Cells
    """The cells in sight or explored."""
    news: tuple[str, ...]
    ahead: bool
    """Someone out of sight is acting, so `state` shows the turn that comes next."""

    def sees(self, point: Point) -> bool:
        grid = self.state.terrain.grid
        cell = grid.cell_at(point)
        return cell in grid and bool(self.seen[cell.y, cell.x])


def players_view(rules: RuleSet, state: State, memory: Memory) -> PlayersView:
    seen = in_sight(state)
    ahead = state.acting is not None and not is_seen(state, state.acting, seen)
    if ahead:
        state = _next_turn(rules, state, seen)
        seen = in_sight(state)
    figures = {
        key: figure if figure.side == state.sides[0].name else _without_numbers(figure)
        for key, figure in state.figures.items()
        if is_seen(state, figure, seen)
    }
    remembered = replace(state, terrain=memory.terrain, open_doors=memory.open_doors)
    shown = view(_with_only(remembered, figures), None)
    return PlayersView(shown, seen, explored(state, seen), memory.news, ahead)


def _next_turn(rules: RuleSet, state: State, seen: Cells) -> State:
    """A turn that seemed to be no one's would give its owner away."""
    now = [slot.figure for slot in state.order].index(state.current()[0].id)
    surprised = {side.name for side in state.sides if side.surprised}
    for place in range(now + 1, 2 * len(state.order)):
        laps, index = divmod(place, len(state.order))
        slot, round_then = state.order[index], state.round + laps
        figure = state.figures[slot.figure]
        waits = slot.from_round > round_then or (round_then == 1 and figure.side in surprised)
        if figure.can_act and not waits and is_seen(state, figure, seen):
            return replace(rules.fresh_turn(state, figure), round=round_then, ruling=Ruling())
    return replace(state, turn=None)


def _without_numbers(enemy: Figure) -> Figure:
    """Of its hit points, the players see only whether half are gone."""
    hp = 2 if 2 * enemy.hp > enemy.stats.hp else int(enemy.hp > 0)
    return replace(enemy, hp=hp, stats=replace(enemy.stats, hp=2, ac=_ANY_AC))


def _with_only(state: State, figures: dict[FigureId, Figure]) -> State:
    keys, turn = frozenset(figures), state.turn
    if turn:
        engaged, provoked = turn.engaged_at_start & keys, turn.provoked & keys
        turn = replace(turn, engaged_at_start=engaged, provoked=provoked)
    return replace(
        state,
        figures=figures,
        order=tuple(slot for slot in state.order if slot.figure in keys),
        turn=turn if turn and turn.figure in keys else None,
        engagements=frozenset(pair for pair in state.engagements if keys >= set(pair)),
        ruling=replace(state.ruling, waived=state.ruling.waived & keys),
    )
