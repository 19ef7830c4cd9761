"""Smite: one mighty blow, a few times a day."""

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.events import TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import ExtraDamage
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics

SMITING = "smiting"


class Smite(MeleeTrait):
    key = "smite"
    example = "10 damage, +3 to hit, 3/day, against evil"
    meaning = "It may add this to a melee attack. Its player judges whether the foe deserves it."
    needs, allows = (), ("damage", "bonus", "uses", "against")

    def _gains(self, owner: Figure) -> tuple[int, Dice]:
        damage = self.terms.dice if self.terms.damage else Dice((), owner.stats.level)
        return self.terms.bonus or 0, damage

    def power(self, owner: Figure) -> Power:
        """Declaring it, for the next melee attack of the turn."""
        bonus, damage = self._gains(owner)
        words = f"{bonus:+d} to hit and " * bool(bonus) + f"+{damage} damage"
        words += f" against {self.terms.against}" * bool(self.terms.against)
        effect, uses = Effect(SMITING, ends_on_attack=True), self.terms.uses or 1
        return Power(self.key, words, effect=effect, duration=Dice((), 1), uses=uses)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if (
            owner.id != plan.attacker
            or not owner.effect(SMITING)
            or plan.free
            or plan.attack.is_ranged
        ):
            return plan
        bonus, damage = self._gains(owner)
        modifiers = (*plan.modifiers, *[Modifier(self.key, bonus)] * bool(bonus))
        return replace(
            plan, modifiers=modifiers, extra=(*plan.extra, ExtraDamage(damage, self.key))
        )

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if struck.is_standing and any(each.type == self.key for each in plan.extra):
            state = yield TraitUsed(owner.id, "smites", struck.id)
        return state
