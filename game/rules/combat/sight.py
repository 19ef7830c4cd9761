"""Whether one figure makes another out, given a clear line between them."""

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.grid.cells import CELL_FEET
from game.rules.spaces.hazards import is_obscured
from game.rules.spaces.registry import space_of
from game.rules.traits import moments
from game.rules.traits.nature.senses import Blindsense, Blindsight, Sense, Tremorsense
from game.rules.traits.registry import trait_of
from game.rules.visibility.light import DARK, DIM, has_darkness, level_on

IN_THE_DARK = "target in the dark"


def why_unseen(state: State, viewer: Figure, target: Figure) -> str | None:
    """As the viewer's attack would name it. None if it sees the target."""
    if not _eyes_find(viewer, target):
        why = "target unseen" if viewer.can("see") else "blinded"
    elif state.hazards and is_obscured(state, *map(space_of(state).cells, (viewer, target))):
        why = "target in fog"
    elif level_on(state, viewer, target) == DARK:
        why = IN_THE_DARK
    else:
        return None
    return None if _senses(state, viewer, target, Blindsight) else why


def sees(state: State, viewer: Figure, target: Figure) -> bool:
    return why_unseen(state, viewer, target) is None


def sees_dimly(state: State, viewer: Figure, target: Figure) -> bool:
    return level_on(state, viewer, target) == DIM and not _senses(state, viewer, target, Blindsight)


def is_too_dark(state: State, viewer: Figure, target: Figure) -> bool:
    """Whether the dark alone would keep the viewer from a free attack."""
    return has_darkness(state.terrain) and why_unseen(state, viewer, target) == IN_THE_DARK


def sees_in_reach(viewer: Figure, target: Figure) -> bool:
    """For a target so near that any blindsight finds it."""
    return _eyes_find(viewer, target) or Blindsight.key in viewer.stats.traits


def locates(state: State, viewer: Figure, target: Figure) -> bool:
    """Whether it knows where one is that it cannot see."""
    senses = (Blindsight, Blindsense, *[Tremorsense] * (not target.height))
    reach = max(CELL_FEET, viewer.stats.reach)
    return space_of(state).reaches(viewer, target, reach) or any(
        _senses(state, viewer, target, sense) for sense in senses
    )


def _eyes_find(viewer: Figure, target: Figure) -> bool:
    if (target.conditions or target.stats.traits) and target.side != viewer.side:
        return not target.is_invisible and moments.sees(viewer, target)
    return moments.sees(viewer, target)


def _senses(state: State, viewer: Figure, target: Figure, kind: type[Sense]) -> bool:
    sense = trait_of(viewer.stats, kind)
    return sense is not None and space_of(state).in_range(viewer, target, sense.feet)
