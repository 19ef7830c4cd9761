"""The combat feats. Each switches on a rule of d20's, and does nothing under other rules."""

import re

from msgspec.structs import replace

from game.battle.model.events import (
    Tallied,
)
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.trait import Flag, Mechanics

_LIGHT = re.compile(r"(?i)dagger|knife|short ?sword|hand ?axe|sickle|kukri|\bsap\b|\blight ")
_TWO_HANDED = re.compile(
    r"(?i)great|two.handed|heavy flail|falchion|glaive|guisarme|halberd|lance|maul|\bpike|pole"
    r"|ranseur|scythe|(?<!short)(?<!short )spear|staff"
)


class PowerAttack(Flag):
    key = "power_attack"
    meaning = "Under d20 it may trade up to its base attack bonus for melee damage."

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        """Its tally is what its player has chosen."""
        points, attack = owner.tallies.get(self.key), plan.attack
        if not points or owner.id != plan.attacker or attack.is_ranged:
            return plan
        modifiers = [Modifier(self.title, -points)]
        if attack.damage.highest and not _LIGHT.search(attack.name):
            times = 2 if _TWO_HANDED.search(attack.name) else 1
            modifiers.append(Modifier(self.title, points * times, "damage"))
        return replace(plan, modifiers=(*plan.modifiers, *modifiers))


class Cleave(Flag):
    key = "cleave"
    meaning = "Under d20, once a round, felling a foe in melee gives it an attack on another."


class GreatCleave(Flag):
    key = "great_cleave"
    meaning = "Under d20 it cleaves as often as it fells a foe."


class CombatReflexes(Flag):
    key = "combat_reflexes"
    meaning = "Under d20 its Dex bonus adds to its attacks of opportunity, even when flat-footed."

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        if owner.tallies.get(self.key):
            state = yield Tallied(owner.id, self.key, 0)
        return state


class ImprovedTrip(Flag):
    key = "improved_trip"
    meaning = "Under d20 it trips at +4 without provoking, and attacks whoever it throws."


class ImprovedGrapple(Flag):
    key = "improved_grapple"
    meaning = "Under d20 it grapples without provoking, at +4 unless its grapple bonus is given."


class ImprovedBullRush(Flag):
    key = "improved_bull_rush"
    meaning = "Under d20 it bull rushes at +4, without provoking its target."
