"""What changed ability scores come to, and the damage and drain that change them."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import get_args

from msgspec.structs import replace

from game.battle.model.conditions import Attribute
from game.battle.model.effects import DRAINED, WEAKENED, Effect, Losses
from game.battle.model.events import EffectSet, StatusChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import Modifier
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.model.stats import NO_SCORE, Attack, StatBlock
from game.battle.protocols.rule_set import Resolving


def current_stats(figure: Figure) -> StatBlock:
    """Its stat block with the scores that it has now, and nothing else changed."""
    stats = figure.stats
    if not (figure.effects or figure.conditions):
        return stats
    # A score of 0 would read as none at all, and 1 gives as low a modifier.
    scores = {key: max(1, figure.score(key)) for key in get_args(Attribute)}
    changed = {key: score for key, score in scores.items() if score != stats.score(key)}
    return replace(stats, abilities=stats.abilities | changed) if changed else stats


def modifier_change(figure: Figure, attribute: Attribute, modifier: Callable[[int], int]) -> int:
    """What the change in a score adds to a number that the stat block lists."""
    return modifier(max(1, figure.score(attribute))) - modifier(figure.stats.score(attribute))


def changed_aim(figure: Figure, attack: Attack, modifier: Callable[[int], int]) -> list[Modifier]:
    aim: Attribute = "dex" if attack.is_ranged else "str"
    changes = [Modifier(score_name(figure, aim), modifier_change(figure, aim, modifier))]
    if (attack.thrown or not attack.is_ranged) and attack.damage.highest:
        might = modifier_change(figure, "str", modifier)
        changes.append(Modifier(score_name(figure, "str"), might, "damage"))
    return changes


def score_name(figure: Figure, attribute: Attribute) -> str:
    return f"{attribute.capitalize()} {figure.score(attribute)}"


def sap(state: State, key: FigureId, effect: Effect) -> Resolving[State]:
    """Rolls an effect's losses, and adds them to those that the figure has suffered."""
    immunities = state.figures[key].stats.immunities
    is_proof = "ability damage" in immunities
    for name, losses, levels in (
        (WEAKENED, effect.ability_damage, 0),
        (DRAINED, effect.ability_drain, effect.levels * ("energy drain" not in immunities)),
    ):
        lost = yield from _rolled(state, key, effect, () if is_proof else losses)
        if lost or levels:
            old = state.figures[key].effect(name) or Effect(name)
            scores = Counter(dict(old.scores))
            scores.subtract(lost)
            total = Effect(name, scores=tuple(scores.items()), levels=old.levels + levels)
            state = yield EffectSet(key, total)
    return state


def _rolled(
    state: State, key: FigureId, effect: Effect, losses: Losses
) -> Resolving[Counter[Attribute]]:
    """No more than it has to lose."""
    figure, lost = state.figures[key], Counter[Attribute]()
    source = None if effect.source is None else state.figures.get(effect.source)
    for attribute, dice in losses:
        if figure.stats.abilities.get(attribute) == NO_SCORE or not figure.score(attribute):
            continue
        amount, what = dice.bonus, f"{attribute.capitalize()} lost"
        if dice.sides:
            # The GM's own dice are those of the last side.
            side, roller = (source.side, source.id) if source else (state.sides[-1].name, None)
            roll = Roll("damage", side, dice, f"{figure.name}: {what}", roller, amount=what)
            amount = (yield roll).total
        lost[attribute] += max(1, amount)
    unhindered = replace(figure, conditions=frozenset())
    return Counter({each: min(n, unhindered.score(each)) for each, n in lost.items()})


def wasting_away(figure: Figure) -> Iterator[StatusChanged]:
    """Death at Con 0, or at as many negative levels as it has levels."""
    is_spent = figure.negative_levels >= max(1, figure.stats.level)
    if figure.is_living and (is_spent or not figure.score("con")):
        yield StatusChanged(figure.id, "dead")
