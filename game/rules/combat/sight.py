"""Whether one figure makes another out, given a clear line between them."""

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET
from game.rules.spaces.hazards import is_obscured
from game.rules.spaces.registry import space_of
from game.rules.traits import moments
from game.rules.traits.nature.senses import Blindsense, Blindsight, Sense, Tremorsense
from game.rules.traits.nature.shadow_blend import ShadowBlend
from game.rules.traits.registry import trait_of
from game.rules.visibility.light import BRIGHT, DARK, DIM, has_darkness, level_on, unlit_levels

IN_THE_DARK = "target in the dark"


def why_unseen(state: State, viewer: Figure, target: Figure) -> str | None:
    """As the viewer's attack would name it. None if it sees the target."""
    if not _eyes_find(viewer, target):
        why = "target unseen" if viewer.can("see") else "blinded"
    elif state.hazards and is_obscured(state, *map(space_of(state).cells, (viewer, target))):
        why = "target in fog"
    elif level_on(state, viewer, target) == DARK:
        why = IN_THE_DARK
    elif ShadowBlend.key in target.stats.traits and _blends_in(state, viewer, target):
        why = "target in shadow"
    else:
        return None
    return None if _senses(state, viewer, target, Blindsight) else why


def sees(state: State, viewer: Figure, target: Figure) -> bool:
    return why_unseen(state, viewer, target) is None


def notices(state: State, viewer: Figure, enemy: Figure) -> bool:
    """Whether it is awake, and sees or senses the enemy with no wall between them."""
    if not viewer.can_act or viewer.side == enemy.side:
        return False
    if space_of(state).cover(viewer, enemy) == Cover.FULL:
        return False
    return sees(state, viewer, enemy) or locates(state, viewer, enemy)


def sees_dimly(state: State, viewer: Figure, target: Figure) -> bool:
    is_dim = level_on(state, viewer, target) == DIM or (state.hazards and _in_gloom(state, target))
    return bool(is_dim) and not _senses(state, viewer, target, Blindsight)


def _in_gloom(state: State, figure: Figure) -> bool:
    gloom = [hazard.cells for hazard in state.hazards if hazard.rules.dims]
    return all(any(cell in cells for cells in gloom) for cell in space_of(state).cells(figure))


def _blends_in(state: State, viewer: Figure, target: Figure) -> bool:
    if viewer.side == target.side or not target.can_act:
        return False
    levels = unlit_levels(state.terrain)
    cells = (cell for cell in space_of(state).cells(target) if cell in state.terrain.grid)
    return all(levels.item(y, x) < BRIGHT for x, y in cells) or _in_gloom(state, target)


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
