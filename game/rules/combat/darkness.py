"""A figure in the dark is lost to each side that neither sees it nor knows where it is.

With the computer as GM, the party also loses whatever is behind the fog.
"""

from collections.abc import Iterator

import numpy as np

from game.battle.model.events import LostInTheDark
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.sight import locates, notices
from game.rules.rulebook import after_each_event
from game.rules.spaces.registry import space_of
from game.rules.traits.nature.senses import Blindsense, Blindsight, Scent, Tremorsense
from game.rules.visibility import light
from game.rules.visibility.fog_of_war import in_sight
from game.rules.visibility.hiding import was_run_into

SCENT_FEET: Feet = 30
_OTHER_SENSES = frozenset({Blindsight.key, Blindsense.key, Tremorsense.key, Scent.key})


def followed(rule: Resolving[State], state: State) -> Resolving[State]:
    """Looks round after any of a rule's events that may matter."""
    looked: tuple[object, ...] = ()

    def look(_: object, state: State) -> Resolving[State]:
        nonlocal looked
        if _all_that_matters(state) != looked:
            state = yield from look_round(state)
            looked = _all_that_matters(state)
        return state

    return after_each_event(rule, state, look)


def _all_that_matters(state: State) -> tuple[object, ...]:
    return (
        state.figures,
        state.terrain,
        state.open_doors,
        state.dropped,
        state.hazards,
        state.fog.rules,
        state.turn and state.turn.figure,
    )


def look_round(state: State) -> Resolving[State]:
    lost = _lost(state) if light.has_darkness(state.terrain) else {}
    if state.computer_gm and (party := state.party):
        lost |= {key: lost.get(key, frozenset()) | {party} for key in _behind_the_fog(state)}
    for key in [key for key in lost if was_run_into(state, state.figures[key])]:
        lost[key] -= {state.current()[0].side}
    now = ((figure, lost.get(key, frozenset())) for key, figure in state.figures.items())
    if changed := tuple((figure.id, sides) for figure, sides in now if sides != figure.lost_to):
        state = yield LostInTheDark(changed)
    return state


def _behind_the_fog(state: State) -> Iterator[FigureId]:
    """An enemy in the fight that one of the party could strike at is known wherever it stands."""
    seen, space = in_sight(state), space_of(state)
    party = [figure for figure in state.standing() if figure.side == state.party]
    for key, figure in state.figures.items():
        if figure.side == state.party:
            continue
        if not figure.is_on_mat:
            is_known = not (figure.is_due or state.party in figure.lost_to)
        else:
            is_known = any(seen[y, x] for x, y in space.cells(figure))
        if not is_known and figure.is_living and not figure.is_waiting:
            is_known = any(notices(state, each, figure) for each in party)
        if not is_known:
            yield key


def _lost(state: State) -> dict[FigureId, frozenset[str]]:
    space, levels, standing = space_of(state), light.levels_of(state), state.standing()
    unlit = [f for f in standing if not any(levels.item(y, x) for x, y in space.cells(f))]
    if not unlit:
        return {}
    found = set(_found(state, standing, unlit))
    sides = frozenset(side.name for side in state.sides)
    return {
        f.id: frozenset(side for side in sides - {f.side} if (side, f.id) not in found)
        for f in unlit
    }


def _found(
    state: State, standing: list[Figure], unlit: list[Figure]
) -> Iterator[tuple[str, FigureId]]:
    """Each side with those that it sees or senses, or is within a blow of."""
    space = space_of(state)
    seen = {f.side: np.zeros(light.levels_of(state).shape, np.bool_) for f in standing}
    # A blow matters only to or from one of the unlit. `enemies_near` has all that could strike
    # one, but for those that are waiting or have no reach.
    involved = {each.id for figure in unlit for each in (figure, *space.enemies_near(figure))}
    for viewer in standing:
        if viewer.id in involved or viewer.is_waiting or viewer.stats.reach < CELL_FEET:
            for enemy in space.enemies_in_reach(viewer, max(CELL_FEET, viewer.stats.reach)):
                yield from ((viewer.side, enemy.id), (enemy.side, viewer.id))
        if viewer.can("see") and (light.darkvision(viewer) or light.light_multiple(viewer) > 1):
            seen[viewer.side] |= space.field_of_view(viewer, None) & light.made_out(state, viewer)
        if not _OTHER_SENSES.isdisjoint(viewer.stats.traits):
            yield from ((viewer.side, f.id) for f in unlit if _senses(state, viewer, f))
    for side, cells in seen.items():
        yield from ((side, f.id) for f in unlit if any(cells[y, x] for x, y in space.cells(f)))


def _senses(state: State, viewer: Figure, target: Figure) -> bool:
    smells = Scent.key in viewer.stats.traits
    return (smells and space_of(state).in_range(viewer, target, SCENT_FEET)) or locates(
        state, viewer, target
    )
