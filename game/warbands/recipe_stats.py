"""A made unit's stat block, worked out for one rule set."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.stats import Attack, StatBlock
from game.battle.protocols.characters import Training
from game.rules.rule_sets import RULE_SETS
from game.warbands.armoury import Armoury, Item, Save
from game.warbands.making import Recipe, worth
from game.warbands.unit_value import score_cost

UNARMOURED = 10
LEVELS_A_USE = 4
"""A chosen power gains a use for every so many levels past the one that teaches it."""

_FISTS = Item("fists", "weapon", 0, attacks=(Attack("fists", 0, Dice((3,)), unarmed=True),))


def work_out(recipe: Recipe, armoury: Armoury, rules: str, house: HouseRules) -> StatBlock:
    return _Working(recipe, armoury, rules, house).stats()


class _Working:
    def __init__(self, recipe: Recipe, armoury: Armoury, rules: str, house: HouseRules) -> None:
        self.recipe, self.level, self.rules = recipe, recipe.level, RULE_SETS[rules].characters
        self.archetype = armoury.archetypes[recipe.archetype]
        self.items = [armoury.gear[key] for key in recipe.gear]
        self.wealth = worth(armoury, recipe.gear) if recipe.gear else None
        self.scores = {
            key: score + sum(item.abilities.get(key, 0) for item in self.items)
            for key, score in recipe.abilities.items()
        }
        self.modifiers = {
            key: self.rules.modifier(house, score) for key, score in self.scores.items()
        }
        limits = (item.most_dex for item in self.items if item.most_dex is not None)
        self.most_dex = min((most for most in limits if most < self.modifiers["dex"]), default=None)
        """None unless its armour holds its Dex bonus back."""
        self.base_attack = int(self.level * self.archetype.attack[rules])

    def stats(self) -> StatBlock:
        recipe, archetype, items = self.recipe, self.archetype, self.items
        quickness = archetype.initiative + sum(item.initiative for item in items)
        stats = StatBlock(
            name=archetype.name,
            hp=self._hit_points(),
            ac=self._armour_class(),
            attacks=tuple(self._attacks()),
            speed=archetype.speed + sum(item.speed for item in items),
            initiative=self.modifiers["dex"] + quickness if quickness else None,
            level=self.level,
            abilities=self.scores,
            primes=recipe.primes,
            semi_primes=tuple(key for key in recipe.semi_primes if key not in recipe.primes),
            points=sum(map(score_cost, recipe.abilities.values())),
            wealth=self.wealth,
            emblem=archetype.emblem,
            powers=tuple(self._powers()),
            immune=tuple(dict.fromkeys(kind for item in items for kind in item.immune)),
            gear=tuple(item.name for item in items),
        )
        return self.rules.trained(stats, self._training())

    def _training(self) -> Training:
        items, second = self.items, self.archetype.second_attack
        return Training(
            self.base_attack,
            self.archetype.good_saves,
            {save: sum(item.saves.get(save, 0) for item in items) for save in get_args(Save)},
            lent_primes=tuple(key for item in items for key in item.primes),
            attacks_twice=second is not None and self.level >= second,
            most_dex=self.most_dex,
            heavy_armour=any(item.slot == "armour" and item.training == "heavy" for item in items),
        )

    def _hit_points(self) -> int:
        """The whole die at the first level and just over half of it at each later one."""
        die, con = self.archetype.hit_die, self.modifiers["con"]
        return max(1, die + con) + (self.level - 1) * max(1, die // 2 + 1 + con)

    def _armour_class(self) -> int:
        dexterity = self.modifiers["dex"] if self.most_dex is None else self.most_dex
        return UNARMOURED + dexterity + sum(item.ac for item in self.items)

    def _attacks(self) -> Iterator[Attack]:
        armed = any(not attack.is_ranged for item in self.items for attack in item.attacks)
        for item in self.items if armed else [*self.items, _FISTS]:
            yield from (self._wielded(item, attack) for attack in item.attacks)

    def _wielded(self, weapon: Item, attack: Attack) -> Attack:
        every, strength = self.archetype.damage_every, self.modifiers["str"]
        bonus = self.base_attack + self._aim(weapon, attack) + sum(i.attack for i in self.items)
        harm = self.rules.strength_damage(attack, strength, weapon.grip == "two hands")
        harm += sum(item.damage for item in self.items)
        harm += self.level // every if every else 0
        return replace(
            attack,
            bonus=attack.bonus + bonus,
            damage=Dice(attack.damage.sides, attack.damage.bonus + harm),
        )

    def _aim(self, weapon: Item, attack: Attack) -> int:
        strength, dexterity = self.modifiers["str"], self.modifiers["dex"]
        if attack.is_ranged:
            return dexterity
        return max(strength, dexterity) if weapon.grip == "light" else strength

    def _powers(self) -> Iterator[Power]:
        for key in self.recipe.powers:
            teaching = self.archetype.powers[key]
            power, more = teaching.power, (self.level - teaching.level) // LEVELS_A_USE
            yield replace(power, uses=power.uses and power.uses + more)
        for power, copies in Counter(p for item in self.items for p in item.powers).items():
            yield replace(power, uses=power.uses and power.uses * copies)
