"""All that the players may know. The table screen is drawn from this and from nothing else."""

import dataclasses
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from game.battle.engine.view import without_key
from game.battle.model.discoveries import Discoveries
from game.battle.model.figure import Figure, FigureId
from game.battle.model.fog import Fog, Veil
from game.battle.model.hazards import Hazard
from game.battle.model.state import Ruling, Side, State
from game.battle.protocols.rule_set import RuleSet
from game.board.markers import Trap
from game.board.secret_doors import DoorPatch
from game.board.terrain import Terrain
from game.grid.cells import Cell, Point
from game.rules.gm.players_side import is_identified
from game.rules.players.memory import Memory
from game.rules.players.names import Label, labelled
from game.rules.players.sketch import known_sketch
from game.rules.players.terrain import known_terrain
from game.rules.visibility.fog_of_war import Cells, explored, fenced, in_sight, is_seen, on_show
from game.rules.visibility.glow import Glow, players_glow

UNKNOWN_EMBLEM = "?"
"""That of a figure that has not been identified."""
_ANY_AC = 10


@dataclasses.dataclass(frozen=True, eq=False)
class PlayersView:
    state: State
    """Only the figures in sight, by the players' names for them, and the terrain as last seen."""
    seen: Cells
    on_show: Cells
    """Those, and any that the GM has revealed in the dark."""
    known: Cells
    """The cells in sight or explored."""
    news: tuple[str, ...]
    ahead: bool
    """Someone out of sight is acting, so `state` shows the turn that comes next."""
    patches: tuple[DoorPatch, ...]
    glow: Glow | None = None
    """The light on the cells in sight, unless the map is all bright."""

    def sees(self, point: Point) -> bool:
        grid = self.state.terrain.grid
        cell = grid.cell_at(point)
        return cell in grid and bool(self.seen[cell.y, cell.x])

    def knows(self, at: object) -> bool:
        return isinstance(at, Cell) and at in self.state.terrain.grid and self.known[at.y, at.x]

    def known_of(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(filter(self.knows, cells))

    def is_identified(self, key: FigureId) -> bool:
        return self.state.figures[key].stats.emblem != UNKNOWN_EMBLEM

    def after(self, earlier: "PlayersView") -> "PlayersView":
        """With the earlier one's objects where nothing differs, so a secret repaints nothing."""
        if self.state != earlier.state:
            return self
        mine, theirs = (
            (v.news, v.ahead, v.patches, v.seen.tobytes(), v.on_show.tobytes(), v.glow)
            for v in (self, earlier)
        )
        return earlier if mine == theirs else dataclasses.replace(self, state=earlier.state)

    @cached_property
    def for_moving(self) -> State:
        """With unexplored ground impassable, so that paths go round it."""
        return fenced(self.state, self.known | _round_openings(self.state.terrain))


@lru_cache(2)
def _round_openings(terrain: Terrain) -> Cells:
    """A board takes long to make sure that a door or a window has no floor behind it."""
    grid = terrain.grid
    cells = np.zeros((grid.height, grid.width), np.bool_)
    for opening in (each for each in terrain.barriers if each.kind in ("door", "window")):
        (ax, ay), (bx, by) = min(opening.points), max(opening.points)
        x, y = grid.cell_at(grid.to_point(((ax + bx) // 2, (ay + by) // 2)))
        cells[max(0, y - 1) : max(0, y + 2), max(0, x - 1) : max(0, x + 2)] = True
    return cells


def players_view(rules: RuleSet, state: State, memory: Memory) -> PlayersView:
    seen = in_sight(state)
    ahead = state.acting is not None and not is_seen(state, state.acting, seen)
    if ahead:
        state = _next_turn(rules, state, seen)
        seen = in_sight(state)
    known = explored(state, seen)
    in_view = [f for f in state.figures.values() if f.is_on_mat and is_seen(state, f, seen)]
    labels = labelled(memory.labels, state, in_view)
    figures = {f.id: _as_seen(state, f, labels[f.id], known) for f in in_view}
    manned = frozenset(figure.cell for figure in in_view)
    terrain, open_doors, patches = known_terrain(memory.terrain, memory.open_doors, known, manned)
    traps, discoveries = _traps(state, known)
    terrain = without_key(terrain, traps)
    # Built afresh, so that whatever is added to a state stays private until it is added here.
    shown = State(
        state.rules, state.house, terrain, _sides(state, in_view), figures, open_doors,
        state.space, round=state.round, players=state.players,
        fog=Fog(state.fog.rules, (known * np.uint8(Veil.EXPLORED)).tobytes()),
        hazards=_hazards(state, seen, known), discoveries=discoveries, picture=state.picture,
        sketch=known_sketch(state.sketch, terrain.grid, known), last_throw=state.last_throw,
    )  # fmt: skip
    shown = _with_turns(shown, state)
    ground, news = on_show(state, seen), memory.news_in(shown.round)
    glow = players_glow(state, ground)
    return PlayersView(shown, seen, ground, known, news, ahead, patches, glow)


def _next_turn(rules: RuleSet, state: State, seen: Cells) -> State:
    """A turn that seemed to be no one's would give its owner away."""
    now = [slot.figure for slot in state.order].index(state.current()[0].id)
    for place in range(now + 1, 2 * len(state.order)):
        laps, index = divmod(place, len(state.order))
        slot, round_then = state.order[index], state.round + laps
        figure = state.figures[slot.figure]
        is_surprised = replace(state, round=round_then).is_surprised(figure.side)
        waits = slot.from_round > round_then or is_surprised
        if figure.can_act and not waits and is_seen(state, figure, seen):
            return replace(rules.fresh_turn(state, figure), round=round_then, ruling=Ruling())
    return replace(state, turn=None)


def _hazards(state: State, seen: Cells, known: Cells) -> tuple[Hazard, ...]:
    """The party's own wherever it knows the ground, and any other's where it sees."""
    shown: list[Hazard] = []
    for hazard in state.hazards:
        ground = known if hazard.side == state.party else seen
        if cells := frozenset(cell for cell in hazard.cells if ground[cell.y, cell.x]):
            power = replace(hazard.power, name=hazard.rules.name)
            shown.append(replace(hazard, id=len(shown), cells=cells, power=power, user=None))
    return tuple(shown)


def _traps(state: State, known: Cells) -> tuple[tuple[Trap, ...], Discoveries]:
    """Those that have been found, on ground that is known."""
    traps = state.terrain.markers.traps
    near = (trap for trap in traps if any(known[y, x] for x, y in (trap.cell, *trap.cells)))
    return state.discoveries.as_players_know(tuple(near))


def _sides(state: State, in_view: list[Figure]) -> tuple[Side, ...]:
    """Each keeps its place, which gives its colour."""
    sides = {figure.side for figure in in_view}
    last = max((index for index, side in enumerate(state.sides) if side.name in sides), default=0)
    return tuple(Side(s.name, s.surprised and s.name in sides) for s in state.sides[: last + 1])


def _as_seen(state: State, figure: Figure, label: Label, known: Cells) -> Figure:
    if figure.lost_to:
        figure = replace(figure, lost_to=frozenset())
    if figure.watch:
        cells = frozenset(cell for cell in figure.watch.cells if known[cell.y, cell.x])
        watch = replace(figure.watch, cells=cells, inside=frozenset())
        figure = replace(figure, watch=watch if cells else None)
    if figure.side == state.party:
        return figure if figure.number == label.number else replace(figure, number=label.number)
    # Of its hit points, the players see only whether half are gone.
    hp = 2 if 2 * figure.hp > figure.stats.hp else int(figure.hp > 0)
    stats = replace(
        figure.stats, name=label.name, hp=2, ac=_ANY_AC, touch_ac=None, powers=(), immune=(),
        traits={}, reminders=(), notes="",
    )  # fmt: skip
    if not is_identified(state, figure):
        picture = "" if figure.seen_as else stats.picture
        stats = replace(stats, emblem=UNKNOWN_EMBLEM, picture=picture)
    return replace(
        figure, stats=stats, hp=hp, number=label.number, unseen=False, used=(), tallies={},
        true_name="",
    )  # fmt: skip


def _with_turns(shown: State, state: State) -> State:
    keys, turn = frozenset(shown.figures), state.turn
    if turn:
        engaged, provoked = turn.engaged_at_start & keys, turn.provoked & keys
        turn = replace(turn, engaged_at_start=engaged, provoked=provoked)
    known = {*keys, None}
    bent_on_the_unseen = (f for f in shown.figures.values() if f.last_target not in known)
    return replace(
        shown.with_figures(replace(figure, last_target=None) for figure in bent_on_the_unseen),
        order=tuple(slot for slot in state.order if slot.figure in keys),
        turn=turn if turn and turn.figure in keys else None,
        engagements=frozenset(pair for pair in state.engagements if keys >= set(pair)),
        ruling=replace(state.ruling, waived=state.ruling.waived & keys),
    )
