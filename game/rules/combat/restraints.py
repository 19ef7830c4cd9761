"""What a figure's conditions forbid it, and why."""

from game.battle.model.commands import Refusal
from game.battle.model.conditions import FORBIDDING, Condition, Deed, rows_of
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.rules.traits.melee import holds

_WORDS: dict[Deed, str] = {
    "attack": "attack",
    "shoot": "shoot",
    "cast": "use a power",
    "run": "run or charge",
    "do more than move": "do more than move",
}


def forbidden(figure: Figure, deed: Deed) -> Refusal | None:
    if not figure.conditions or figure.can(deed):
        return None
    name = min(figure.conditions & FORBIDDING[deed])
    return Refusal("restrained", f"{figure.name} is {name}, and cannot {_WORDS[deed]}.")


def rooted(figure: Figure) -> Refusal | None:
    name = next((name for name, row in rows_of(figure.conditions) if not row.speed), None)
    return Refusal("restrained", f"{figure.name} is {name}, and cannot move.") if name else None


def sources(state: State, figure: Figure, condition: Condition) -> list[Figure]:
    """Whom a condition is about, of those in this state. If it names no one, every enemy."""
    keys = [effect.source for effect in figure.effects if effect.condition == condition]
    if condition in figure.conditions and (not keys or None in keys):
        return state.enemies_of(figure)
    return [state.figures[key] for key in keys if key is not None and key in state.figures]


def befriended(state: State, figure: Figure, target: Figure) -> Refusal | None:
    if "charmed" not in figure.conditions or target.side == figure.side:
        return None
    if any(charmer.side == target.side for charmer in sources(state, figure, "charmed")):
        return Refusal("charmed", f"{figure.name} is charmed, and will not harm {target.name}.")
    return None


def may_not_attack(state: State, figure: Figure, target: Figure, attack: Attack) -> Refusal | None:
    if not (figure.conditions or figure.effects or target.effects):
        return None
    no_shot = forbidden(figure, "shoot") if attack.is_ranged else None
    refusal = forbidden(figure, "attack") or no_shot or befriended(state, figure, target)
    return refusal or holds.hindrance(figure, target, attack)
