"""A swarm: many small creatures that fight as one, by crawling over their prey."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.events import TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving
from game.rules.spaces.registry import space_of
from game.rules.traits.damage_types import AREA, is_all
from game.rules.traits.trait import Mechanics, Trait

_SIZES = ("tiny", "diminutive", "fine")


class Swarm(Trait):
    key = "swarm"
    example = "tiny"
    meaning = (
        "It shares cells, and hits every enemy that it covers once a turn with no roll. Blades and "
        "points do half to a tiny swarm, and weapons nothing to a diminutive or fine one. Areas do "
        "half as much again, and powers aimed at it alone nothing."
    )

    def __init__(self, text: str) -> None:
        size = "tiny" if text.casefold() in ("", "yes", "true") else text.casefold().strip()
        if size not in _SIZES:
            raise ValueError(f"write the size of its creatures: {', '.join(_SIZES)}")
        super().__init__(size)

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if AREA in types:
            yield Modifier("swarm in an area", 0, "taken", percent=150)
        elif weapon and str(self) != "tiny":
            yield Modifier("swarm", 0, "taken", percent=0)
        elif is_all(types, ("slashing", "piercing")):
            yield Modifier("swarm", 0, "taken", percent=50)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if owner.id != plan.attacker or plan.attack.is_ranged:
            return plan
        return replace(plan, automatic=True)

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if plan.automatic and state.turn and len(state.turn.attacks) <= 1:
            state = yield from _crawl(rules, state, owner, plan.attack, but=struck)
        return state

    def ending_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        """It need not be told to attack, and may spend its whole turn on moving."""
        attack = next((each for each in owner.stats.attacks if not each.is_ranged), None)
        if attack and not state.current()[1].attacks:
            state = yield from _crawl(rules, state, owner, attack)
        return state


def _crawl(
    rules: Mechanics, state: State, swarm: Figure, attack: Attack, but: Figure | None = None
) -> Resolving[State]:
    others = (each for each in state.enemies_of(swarm) if not but or each.id != but.id)
    prey = [each for each in others if covers(state, swarm, each)]
    for each in prey:
        state = yield TraitUsed(swarm.id, "swarms over", each.id)
    return (yield from rules.wound(state, attack, swarm, prey)) if prey else state


def covers(state: State, swarm: Figure, other: Figure) -> bool:
    """It is in the other's cell. Where there are none, it is fighting the other."""
    space = space_of(state)
    return space.reaches(swarm, other, 0) and (space.has_cells or space.engages(swarm, other))
