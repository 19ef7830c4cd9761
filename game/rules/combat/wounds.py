"""Taking damage, and falling and coming round at whatever hit points a rule set says."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.events import ConditionSet, Hurt, Shifted, StatusChanged, TraitUsed
from game.battle.model.figure import Figure, FigureId, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import CheckPlan, defended
from game.battle.model.powers import Power
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.checks import roll_check
from game.rules.spaces.registry import space_of
from game.rules.traits.damage import chance_to_ignore, defences, has_defences
from game.rules.traits.damage_types import types_of
from game.rules.traits.defences.regeneration import lasting, marking, regenerates
from game.rules.traits.trait import Mechanics


def hurt(
    state: State, key: FigureId, damage: int, source: Attack | Power, half_of: int | None = None
) -> Resolving[tuple[State, int]]:
    """Deals what its defences leave of damage that no attack roll brought, and says how much."""
    struck = state.figures[key]
    if damage and has_defences(struck):
        met = defences(struck, types_of(source))
        full, damage = damage, defended(damage, met)
        if damage and (percent := chance_to_ignore(struck, source)):
            title = f"rolls for {source.name} to pass through it"
            state, ignored = yield from roll_check(state, CheckPlan.by_chance(key, title, percent))
            if ignored:
                return state, 0
        if damage != full:
            rules = ", ".join(each.rule for each in met if each.changes_damage)
            deed = (
                f"shrugs off {full - damage}" if damage < full else f"suffers {damage - full} more"
            )
            state, half_of = (yield TraitUsed(key, f"{deed} ({rules})")), None
        for event in marking(struck, damage, met):
            state = yield event
    if damage:
        state = yield Hurt(key, damage, source.name, half_of)
    return state, damage


def wound(
    rules: Mechanics, state: State, attack: Attack, user: Figure, targets: Sequence[Figure]
) -> Resolving[State]:
    """An attack's damage and what it carries, with no roll to hit. It is rolled once for all."""
    extras = (replace(attack, damage=each.dice, types=(each.type,)) for each in attack.extra)
    totals = []
    for part in (attack, *extras):
        total, prompt = part.damage.bonus, f"{user.name}: damage from {attack.name}"
        if part.damage.sides:
            total = (yield Roll("damage", user.side, part.damage, prompt, user.id)).total
        totals.append((part, max(1, total)))
    for target in targets:
        dealt = 0
        for part, total in totals:
            state, damage = yield from hurt(state, target.id, total, part)
            dealt += damage
        if dealt:
            state = yield from rules.suffer(state, target.id, dealt)
            if attack.power and state.figures[target.id].is_standing:
                state = yield from rules.inflict(
                    state, attack.power, user, [state.figures[target.id]]
                )
    return state


def find_room(state: State, figure: Figure) -> Resolving[State]:
    """One who comes round or is stopped under another's feet gets clear, or stays down."""
    space = space_of(state)
    if not figure.is_standing or not space.occupants(figure, figure.at):
        return state
    if (at := space.room_near(figure)) is None:
        return (yield from happen(StatusChanged(figure.id, "unconscious")))
    return (yield from happen(Shifted(figure.id, at)))


def become(state: State, figure: Figure, status: Status) -> Resolving[State]:
    """One who comes round in a fight is prone."""
    if status == "standing" and state.turn and "prone" not in figure.conditions:
        yield ConditionSet(figure.id, "prone", True)
    return (yield from happen(StatusChanged(figure.id, status)))


class Wounds(NamedTuple):
    by_hit_points: Callable[[HouseRules, Figure], Status]

    def status(self, house: HouseRules, figure: Figure) -> Status:
        """What goes with a figure's wounds. Those that will regenerate only knock it out."""
        status = self.by_hit_points(house, figure)
        if status == "standing" or not regenerates(figure):
            return status
        healed = replace(figure, hp=figure.stats.hp - lasting(figure))
        lives = figure.status != "dead" and self.by_hit_points(house, healed) == "standing"
        return "unconscious" if lives else "dead"

    def feel(self, state: State, wounded: FigureId) -> Resolving[State]:
        figure = state.figures[wounded]
        status = self.status(state.house, figure)
        if status != figure.status:
            state = yield from become(state, figure, status)
        if status == "standing" and not figure.is_standing:
            state = yield from find_room(state, state.figures[wounded])
        return state
