"""The turn: which kind of action each deed is, and which kinds a figure has left.

Walking is not listed among a turn's actions. The feet spent say how many move actions it took.
"""

from typing import Literal, NamedTuple, TypeAlias

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import Allowance
from game.battle.model.state import Gait, State, Turn
from game.battle.model.stats import Loading
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.breaking_free import BREAK_FREE
from game.rules.combat.restraints import forbidden, rooted
from game.rules.d20.dying import is_disabled
from game.rules.d20.full_attack import attacks_after
from game.rules.d20.weapons import unloaded
from game.rules.d20.wording import CRAWL, FULL_ATTACK, STEP
from game.rules.traits.nature.single_actions import is_sluggish
from game.util.caching import remembers_last

Kind: TypeAlias = Literal["move", "standard", "full-round", "free", "non-action"]

KINDS: dict[str, Kind] = {
    "stand up": "move",
    "door": "move",
    CRAWL: "move",
    "load": "move",
    "wind up": "full-round",
    "power": "standard",
    "torch": "standard",
    "search": "standard",
    "total defence": "standard",
    "ready": "standard",
    "trip": "standard",
    "grapple": "standard",
    "wrestle": "standard",
    "bull rush": "standard",
    "overrun": "standard",
    "aid another": "standard",
    FULL_ATTACK: "full-round",
    BREAK_FREE: "full-round",
    "charge": "full-round",
    "run": "full-round",
    "withdraw": "full-round",
    "drop prone": "free",
    STEP: "non-action",
}
LOADS: dict[Loading, str] = {"move": "load", "full-round": "wind up"}
_DOING = {"withdraw": "withdrawing", "run": "running"}


class Left(NamedTuple):
    """The actions that the acting figure has yet to take."""

    move: bool
    standard: bool
    full_round: bool
    free: bool
    non_action: bool


def speed_of(figure: Figure) -> Feet:
    return figure.speed // 2 // CELL_FEET * CELL_FEET if is_disabled(figure) else figure.speed


def gait_feet(figure: Figure, turn: Turn, gait: Gait) -> Feet:
    """How far it goes. A charge goes as far as a withdrawal."""
    if gait == "run":
        return speed_of(figure) * (3 if figure.stats.heavy_armour else 4)
    return speed_of(figure) * (1 if _has_one_action(figure, turn) else 2)


def _kinds(turn: Turn) -> list[Kind]:
    return [KINDS[deed] for deed in turn.actions]


def walked(turn: Turn) -> Feet:
    return turn.feet - CELL_FEET * turn.actions.count(CRAWL)


def _walks(figure: Figure, turn: Turn) -> int:
    """How many move actions its walking has taken."""
    return 0 if STEP in turn.actions else -(-walked(turn) // max(CELL_FEET, speed_of(figure)))


def _has_one_action(figure: Figure, turn: Turn) -> bool:
    is_cut_short = turn.surprising or turn.interrupts is not None
    return is_cut_short or is_disabled(figure) or is_sluggish(figure)


@remembers_last
def _actions_left(figure: Figure, turn: Turn) -> int:
    """Of the two that a full-round action takes together."""
    kinds = _kinds(turn)
    if not figure.can_act or turn.gait or "full-round" in kinds:
        return 0
    spent = kinds.count("move") + kinds.count("standard") + bool(turn.attacks)
    return max(0, 2 - _has_one_action(figure, turn) - spent - _walks(figure, turn))


def left(state: State) -> Left:
    figure, turn = state.current()
    actions, kinds = _actions_left(figure, turn), _kinds(turn)
    standard = actions > 0 and not turn.attacks and "standard" not in kinds
    standard = standard and figure.can("do more than move")
    return Left(
        move=actions > 0,
        standard=standard,
        full_round=actions == 2 or bool(turn.attacks and attacks_left(state)),
        free=figure.can_act and "free" not in kinds,
        non_action=may_step(state),
    )


def has_acted(turn: Turn) -> bool:
    return bool(turn.attacks) or any(kind not in ("move", "non-action") for kind in _kinds(turn))


def may_step(state: State) -> bool:
    figure, turn = state.current()
    moved = turn.feet or turn.gait or "charge" in turn.actions
    nimble = figure.can("walk") and speed_of(figure) > CELL_FEET
    return figure.can_act and nimble and not moved


def may_crawl(state: State) -> bool:
    figure, turn = state.current()
    prone = "prone" in figure.conditions and figure.speed > 0
    return prone and STEP not in turn.actions and _actions_left(figure, turn) > 0


def attacks_left(state: State) -> list[int]:
    figure, turn = state.current()
    if figure.conditions and not figure.can("attack"):
        return []
    actions = _actions_left(figure, turn)
    if not turn.attacks:
        standard = actions > 0 and "standard" not in _kinds(turn)
        attacks = list(range(len(figure.stats.attacks))) if standard else []
    else:
        goes_on = actions > 0 or (FULL_ATTACK in turn.actions and figure.can_act)
        attacks = attacks_after(figure.stats, turn.attacks) if goes_on else []
    empty = unloaded(figure)
    return [index for index in attacks if index not in empty] if empty else attacks


def no_turn_left(state: State) -> Refusal | None:
    """For a deed that takes the round, or all that there is for one who has a single action."""
    figure, turn = state.current()
    single = _has_one_action(figure, turn) and turn.interrupts is None
    return no_action_left(state, "standard" if single else "full-round")


def no_dash_left(state: State) -> Refusal | None:
    """For a charge or a withdrawal, which one who has a single action makes at half the length."""
    return no_turn_left(state) or why_no_walking(state)


def no_action_left(state: State, kind: Kind) -> Refusal | None:
    (figure, turn), has = state.current(), left(state)
    whole_round = _actions_left(figure, turn) == 2
    if {"move": has.move, "standard": has.standard, "free": has.free}.get(kind, whole_round):
        return None
    if kind == "standard" and (refusal := forbidden(figure, "do more than move")):
        return refusal
    if turn.gait and kind != "free":
        return Refusal("acted", f"{figure.name} is {_DOING[turn.gait]}, which takes the round.")
    if _has_one_action(figure, turn) and kind != "free":
        why = "is taking a readied action" if turn.interrupts else "has only the surprise round"
        why = "is slow" if is_sluggish(figure) else why
        why = "is disabled" if is_disabled(figure) else why
        return Refusal("acted", f"{figure.name} {why}: one move or standard action, and no more.")
    if kind == "full-round":
        return Refusal("acted", f"That takes the full round, and {figure.name} has used some.")
    return Refusal("acted", f"{figure.name} has no {kind} action left this turn.")


def why_no_walking(state: State) -> Refusal | None:
    figure, turn = state.current()
    if figure.conditions and (refusal := rooted(figure)):
        return refusal
    if not figure.can("walk"):
        return Refusal("prone", f"{figure.name} is prone: it must stand up, or crawl 5 ft.")
    if STEP in turn.actions:
        return Refusal("stepped", f"{figure.name} has taken a 5-ft step, so moves no further.")
    if turn.gait == "run" and turn.feet:
        return Refusal("moved already", f"{figure.name} has made its run.")
    mid_walk = walked(turn) and not turn.feet_before_action and "full-round" not in _kinds(turn)
    return None if turn.gait or mid_walk else no_action_left(state, "move")


def walking_left(state: State) -> Feet:
    figure, turn = state.current()
    if not figure.can_act or why_no_walking(state):
        return 0
    if turn.gait:
        return max(0, gait_feet(figure, turn, turn.gait) - turn.feet)
    moves = _walks(figure, turn) + _actions_left(figure, turn)
    return max(0, moves * speed_of(figure) - walked(turn))


def allowance(state: State) -> Allowance:
    figure, turn = state.current()
    if may_crawl(state):
        spare = CELL_FEET * (_actions_left(figure, turn) == 2)
        return Allowance(CELL_FEET, spare if attacks_left(state) else None)
    step, walking = CELL_FEET * may_step(state), walking_left(state)
    if not attacks_left(state):
        return Allowance(max(step, walking), None)
    # An attack needs one of the actions that walking would use, and a full attack needs both.
    spare = 0 if turn.attacks else walking - speed_of(figure)
    return Allowance(max(step, walking), max(step, spare))
