"""A unit made from an archetype: its recipe, the choices allowed, and its stat block."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Attribute, Power
from game.battle.model.stats import Attack, StatBlock
from game.battle.protocols.characters import Training
from game.rules.rule_sets import RULE_SETS
from game.warbands.armoury import Archetype, Armoury, Item, Proficiency, Save, Slot
from game.warbands.unit_value import score_cost

MOST_LEVEL = 20
MOST_PRIMES = 3
MOST_SEMI_PRIMES = 2
LOWEST_SCORE, HIGHEST_SCORE = 3, 18

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
ARRAYS = {
    "Low-powered": (13, 12, 11, 10, 9, 8),
    "Challenging": (14, 13, 12, 12, 10, 9),
    "Standard": STANDARD_ARRAY,
    "Tougher": (16, 14, 14, 12, 10, 8),
    "High-powered": (17, 15, 14, 11, 10, 8),
}

_ROOM: dict[Slot, int] = {"weapon": 3, "ring": 2, "pack": 4}
_PROFICIENCIES = get_args(Proficiency)
UNARMOURED = 10
LEVELS_A_USE = 4
"""A chosen power gains a use for every so many levels past the one that teaches it."""

_FISTS = Item("fists", "weapon", 0, attacks=(Attack("fists", 0, Dice((3,)), unarmed=True),))


class Recipe(Data):
    archetype: str
    level: int
    abilities: dict[Attribute, int]
    """All six, before items."""
    primes: tuple[Attribute, ...] = ()
    semi_primes: tuple[Attribute, ...] = ()
    gear: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()


def arranged(archetype: Archetype, array: Sequence[int]) -> dict[Attribute, int]:
    """The array's best scores where the archetype needs them most."""
    scores = dict(zip(archetype.priorities, sorted(array, reverse=True), strict=True))
    return {attribute: scores[attribute] for attribute in get_args(Attribute)}


def usual_recipe(armoury: Armoury, key: str, level: int = 1) -> Recipe:
    """One that is ready to fight, with the standard array and the archetype's kit."""
    archetype = armoury.archetypes[key]
    primes, others = archetype.priorities[:MOST_PRIMES], archetype.priorities[MOST_PRIMES:]
    scores = arranged(archetype, STANDARD_ARRAY)
    recipe = Recipe(key, level, scores, primes, others[:MOST_SEMI_PRIMES], archetype.kit)
    return at_level(armoury, recipe, level)


def power_slots(archetype: Archetype, level: int) -> int:
    return archetype.first_powers + (level - 1) // archetype.power_every


def at_level(armoury: Armoury, recipe: Recipe, level: int) -> Recipe:
    """It forgets the powers that are now beyond it, and fills its room with the best it can."""
    archetype = armoury.archetypes[recipe.archetype]
    taught = archetype.powers
    best = sorted(taught, key=lambda key: -taught[key].level)
    known = [key for key in dict.fromkeys((*recipe.powers, *best)) if taught[key].level <= level]
    return replace(recipe, level=level, powers=tuple(known[: power_slots(archetype, level)]))


def power_refusal(armoury: Armoury, recipe: Recipe, key: str) -> str | None:
    """Why it may not choose one more power."""
    archetype = armoury.archetypes[recipe.archetype]
    if key not in archetype.powers or key in recipe.powers:
        return f"A {archetype.name.lower()} cannot learn that"
    if (first := archetype.powers[key].level) > recipe.level:
        return f"It needs level {first}"
    if len(recipe.powers) >= (slots := power_slots(archetype, recipe.level)):
        return f"At level {recipe.level} it has room for {slots}: drop one first"
    return None


def is_trained(archetype: Archetype, item: Item) -> bool:
    has = archetype.weapons if item.slot == "weapon" else archetype.armour
    return _PROFICIENCIES.index(item.training) <= _PROFICIENCIES.index(has)


def gear_refusal(armoury: Armoury, recipe: Recipe, key: str) -> str | None:
    """Why it may not carry this as well as what it has."""
    archetype, item = armoury.archetypes[recipe.archetype], armoury.gear[key]
    carried = [armoury.gear[each] for each in recipe.gear]
    if not is_trained(archetype, item):
        return f"A {archetype.name.lower()} is not trained to use the {item.name}"
    if key in recipe.gear and item.slot != "pack":
        return f"It already has the {item.name}"
    if other := next((each for each in carried if _share_a_hand(item, each)), None):
        return f"It has too few hands for both the {other.name} and the {item.name}"
    alike = [each.name for each in carried if each.slot == item.slot]
    if len(alike) >= _ROOM.get(item.slot, 1):
        return f"It has no room for the {item.name} beside the {' and '.join(dict.fromkeys(alike))}"
    return None


def _share_a_hand(a: Item, b: Item) -> bool:
    return "shield" in (a.slot, b.slot) and "two hands" in (a.grip, b.grip)


def making_room(armoury: Armoury, recipe: Recipe, key: str) -> Recipe:
    """Without what this item would take the place of, such as the old armour."""
    item = armoury.gear[key]

    def gives_way(other: Item) -> bool:
        return _share_a_hand(item, other) or (other.slot == item.slot and item.slot not in _ROOM)

    return replace(recipe, gear=tuple(k for k in recipe.gear if not gives_way(armoury.gear[k])))


def worth(armoury: Armoury, gear: Iterable[str]) -> int:
    return sum(armoury.gear[key].price for key in gear)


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
        self.traits = {
            gain.key: gain.text
            for gain in self.archetype.traits
            if gain.level <= self.level and gain.rules in (None, rules)
        }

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
            traits=self.traits,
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
        chosen = (self.archetype.powers[key] for key in self.recipe.powers)
        given = (gift for gift in self.archetype.gifts if gift.level <= self.level)
        for teaching in (*chosen, *given):
            power, more = teaching.power, (self.level - teaching.level) // LEVELS_A_USE
            yield replace(power, uses=power.uses and power.uses + more)
        for power, copies in Counter(p for item in self.items for p in item.powers).items():
            yield replace(power, uses=power.uses and power.uses * copies)
