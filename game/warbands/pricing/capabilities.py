"""What a stat block can do against the panel, from the rule set's own plans. Nothing is fitted."""

import math
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from game.battle.model.dice import MOST_BONUS, Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import D20Status, Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.stats import Attack, StatBlock
from game.grid.cells import Cell, Feet
from game.grid.footprints import span
from game.rules.combat.power_uses import slots_for
from game.rules.odds.harm import MOST_ROUNDS, harm_of, rounds_of
from game.rules.odds.table import OddsTable, Profile
from game.rules.traits.defences.fast_healing import FastHealing
from game.rules.traits.defences.regeneration import Regeneration
from game.rules.traits.defences.retaliation import Retaliation
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.nature.morale import Morale, may_lose_heart
from game.rules.traits.nature.single_actions import SingleActions
from game.rules.traits.registry import trait_of, traits_of
from game.warbands.pricing.panel import CASTER, OPPONENTS

Blows: TypeAlias = tuple[tuple[float, float], ...]
"""For each attack of a round, its chance to hit and the mean damage of a hit."""

_TRICKS = frozenset({
    "grab", "attach", "trip", "pounce", "rake", "trample", "powerful_charge", "rage", "smite",
    "swallow", "engulf", "power_attack", "cleave", "great_cleave", "combat_reflexes",
    "improved_trip", "improved_grapple", "improved_bull_rush", "retaliation", "distraction",
    "magic_circle", "spawn", "slays_at_zero",
})  # fmt: skip
"""Traits whose good does not show in the plan of a plain attack."""
_DAMAGE_A_TRICK = 10
_WIDEST_DICE = 100
_A_FIGURE_MORE = {"burst": 12, "cone": 25, "line": 50, "wall": 50}
"""The feet of an area's size that usually catch one."""
_MOST_CAUGHT = 3
_FRIENDLY_FIRE = 0.75
"""What is left of an area that must be kept off friends."""
_DAMAGE_POINT, _SAVE_POINT, _SCORE_POINT, _UNSEEN = 1.2, 0.2, 0.4, 3
"""As so many points to hit, or of AC."""
_A_POINT = 0.6
"""The damage a round that one such point gives or saves."""


class Weapon(NamedTuple):
    """A round of attacks."""

    range: Feet
    reach: Feet
    blows: tuple[Blows, ...]
    """Against each opponent."""


class Spell(NamedTuple):
    """A power of any kind. Amounts are in hit points, for one figure that it catches."""

    range: Feet
    others: float
    """How many more soldiers its area would catch."""
    uses: float
    pool: int
    """Those with the same share their uses."""
    is_free: bool
    harm: tuple[tuple[float, float], ...]
    """Its damage to each opponent, and what its effects cost them. Empty if it is harmless."""
    support: float


class Capabilities(NamedTuple):
    hit_points: int
    blows_taken: tuple[Blows, ...]
    """From each opponent."""
    lost_to_magic: float
    """The share of it that a usual spell takes."""
    regains: int
    """Hit points a round."""
    flees: float
    """The chance, when its morale is tried."""
    weapons: tuple[Weapon, ...]
    spells: tuple[Spell, ...]
    tricks: float
    speed: float
    flies: bool
    initiative: int
    span: int
    """In cells."""


class Panel:
    """The opponents under one rule set."""

    def __init__(self, rules: str, house: HouseRules) -> None:
        self._table = OddsTable(rules, house)
        self._opponents = [self._profile(each.stats, each.off_guard) for each in OPPONENTS]
        self._caster = self._profile(CASTER)

    def _profile(self, stats: StatBlock, off_guard: bool = False) -> Profile:
        poise = D20Status(flat_footed=off_guard)
        return Profile(self._table, Figure(0, stats, "", Cell(0, 0), stats.hp, poise=poise))

    def measure(self, stats: StatBlock) -> Capabilities:
        stats = _quick_to_plan(stats)
        own, rules = self._profile(stats), self._table.rules
        spells = (self._caster.plan_prospect(n, own.as_target) for n in range(len(CASTER.powers)))
        healers = trait_of(stats, Regeneration), trait_of(stats, FastHealing)
        dexterity = rules.characters.modifier(self._table.house, stats.score("dex"))
        speed = max(stats.speed, stats.fly)
        return Capabilities(
            hit_points=max(1, own.toughness),
            blows_taken=tuple(_blows(each, 0, own) for each in self._opponents),
            lost_to_magic=fmean(harm_of(odds) / stats.hp if odds else 0 for odds in spells),
            regains=sum(trait.amount for trait in healers if trait),
            flees=_chance_to_flee(own.as_target),
            weapons=tuple(self._weapon(own, nth) for nth in range(len(own.routines))),
            spells=tuple(self._spell(own, index) for index in range(len(stats.powers))),
            tricks=_tricks(stats),
            speed=speed / 2 if trait_of(stats, SingleActions) else speed,
            flies=stats.fly > 0,
            initiative=dexterity if stats.initiative is None else stats.initiative,
            span=span(stats.size),
        )

    def _weapon(self, own: Profile, nth: int) -> Weapon:
        attack = own.stats.attacks[own.routines[nth].first]
        blows = tuple(_blows(own, nth, each) for each in self._opponents)
        return Weapon(attack.range or 0, own.stats.reach_of(attack), blows)

    def _spell(self, own: Profile, index: int) -> Spell:
        power, slots = own.stats.powers[index], slots_for(own.stats, own.stats.powers[index])
        others = min(power.size / _A_FIGURE_MORE[power.area], _MOST_CAUGHT) if power.area else 0
        harms = power.is_harmful and power.affects != "allies"
        healed = max(0, power.healing.mean) if power.healing else 0
        if not (power.range or power.area):
            healed = min(healed, own.stats.hp)
        return Spell(
            range=power.range + (power.size // 2 if power.area else 0),
            others=others * (_FRIENDLY_FIRE if power.affects == "all" else 1),
            uses=_uses(power) if slots is None else slots,
            pool=index if slots is None else -1 - (power.spell_level or 0),
            is_free=bool(power.free or power.trigger),
            harm=tuple(_harm(own, index, each) for each in self._opponents) if harms else (),
            support=healed + sum(_boon(part.effect) * rounds_of(part) for part in power.parts()),
        )


panel_for = lru_cache(maxsize=4)(Panel)


def _blows(attacker: Profile, nth: int, target: Profile) -> Blows:
    odds = attacker.routine_odds(attacker.routines[nth], target)
    return tuple((hit, dealt / hit) for hit, dealt in odds.blows if hit > 0 and dealt > 0)


def _harm(user: Profile, index: int, target: Profile) -> tuple[float, float]:
    odds = user.plan_prospect(index, target.as_target)
    if odds is None:
        return 0, 0
    damage = max(odds.damage, odds.falls * target.stats.hp)
    return damage, harm_of(odds._replace(damage=0, falls=0))


def _uses(power: Power) -> float:
    uses = 1 if power.trigger == "death" else math.inf if power.uses is None else power.uses
    if power.recharge:
        return min(uses, 1 + MOST_ROUNDS / max(1, power.recharge.mean))
    return uses


def _boon(effect: Effect | None) -> float:
    """What it is worth a round."""
    if effect is None:
        return 0
    points = effect.attack + effect.ac + effect.damage * _DAMAGE_POINT + effect.saves * _SAVE_POINT
    points += sum(change for _, change in effect.scores) * _SCORE_POINT
    return max(0, points + _UNSEEN * (effect.condition == "invisible")) * _A_POINT


def _tricks(stats: StatBlock) -> float:
    """One for each, and more for any damage that it names."""
    damage = 0.0
    for trait in traits_of(stats):
        if isinstance(trait, Retaliation):
            damage += max(0, trait.harm.damage.mean)
        elif isinstance(trait, MeleeTrait) and trait.key in _TRICKS:
            damage += sum(max(0, each.dice.mean) for each in trait.terms.damage)
    return len(_TRICKS.intersection(stats.traits)) + damage / _DAMAGE_A_TRICK


def _chance_to_flee(figure: Figure) -> float:
    morale = trait_of(figure.stats, Morale)
    if morale is None or not may_lose_heart(figure):
        return 0
    if not str(morale).isdigit():
        return 0.5
    return sum(p for total, p in Dice((6, 6)).chances().items() if total > int(str(morale)))


def _quick_to_plan(stats: StatBlock) -> StatBlock:
    """With each great handful of dice as its mean, since plans go through every total."""

    def dice(rolled: Dice) -> Dice:
        is_wide = len(rolled.naturals) > _WIDEST_DICE
        return Dice((), min(math.ceil(rolled.mean), MOST_BONUS)) if is_wide else rolled

    def power(old: Power) -> Power:
        also = old.also and power(old.also)
        return replace(old, damage=old.damage and dice(old.damage), also=also)

    def attack(old: Attack) -> Attack:
        extra = tuple(replace(each, dice=dice(each.dice)) for each in old.extra)
        carried = old.power and power(old.power)
        return replace(old, damage=dice(old.damage), extra=extra, power=carried)

    attacks, powers = tuple(map(attack, stats.attacks)), tuple(map(power, stats.powers))
    return replace(stats, hp=max(1, stats.hp), attacks=attacks, powers=powers)
