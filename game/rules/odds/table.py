"""A cache of the odds of attacks, which the rule set plans on an empty row of cells.

Nothing here knows a rule: a table of odds is what the rule set planned for two figures in a row.
"""

from functools import cached_property, lru_cache, reduce
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.battle.engine.resolution import Resolution
from game.battle.model.conditions import FORBIDDING
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.events import Attacked
from game.battle.model.figure import D20Status, Figure, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import D20, AttackPlan, PowerPlan, Reach
from game.battle.model.questions import Verdict
from game.battle.model.state import Ruling, Side, Slot, State
from game.battle.model.stats import StatBlock
from game.board.terrain import Cover, Terrain
from game.grid.cells import CELL_FEET, Cell, Feet
from game.grid.grid import Grid
from game.rules.combat.power_odds import Prospect, prospects
from game.rules.combat.powers import UsePower
from game.rules.commands import Strike
from game.rules.odds.harm import carried
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.defences.regeneration import will_heal

Floats: TypeAlias = NDArray[np.float64]

BANDS = 13
"""Multiples of a weapon's range that tables hold. The last stands for any that are further."""

_TERRAIN = Terrain.open_floor(Grid("square", BANDS + 1, 1))
_DUMMY = Figure(1, StatBlock("post", 1, 0), "posts", Cell(1, 0), 1)
_ON_THE_ODDS = attrgetter("name", "attack", "damage", "ac", "scores", "levels")
_NEVER = -1000
_MOST_SHIFT = 3 * len(D20)
_PROFILES_KEPT = 1000
WILL_HEAL = 0.6
"""What a point of damage that will regenerate is worth."""


def lasting_worth(plan: AttackPlan) -> float:
    """What its damage counts for, since some may regenerate."""
    if not will_heal(plan.defences):
        return 1
    means = [(roll.dice.mean, will_heal(roll.defences)) for roll in plan.damage_rolls()]
    healing = sum(max(1, mean) for mean, heals in means if heals)
    return 1 - (1 - WILL_HEAL) * healing / sum(max(1, mean) for mean, _ in means)


def _bears_on_defence(effect: Effect) -> bool:
    return bool(effect.condition or effect.ac or effect.scores or effect.levels or effect.is_stance)


class Routine(NamedTuple):
    """All the attacks that a figure makes in a round if it begins with this one."""

    first: int
    strikes: tuple[tuple[int, int], ...]
    """Each attack's index, and what the rules take off it for coming later."""
    spare: Feet
    """The movement that making them all leaves."""


class RoutineOdds(NamedTuple):
    """A routine against one target. The tables are by `[range band, cover]`."""

    routine: Routine
    hit: Floats
    """The chance of the first attack."""
    damage: Floats
    """What the first attack deals on average, misses included."""
    full_damage: Floats
    dice: Dice
    range: Feet
    """0 in melee."""
    reach: Reach
    most: float
    """`full_damage` at its best."""
    blows: tuple[tuple[float, float], ...]
    """The `hit` and `damage` of each of its attacks, at their best."""


class Profile:
    """Whatever of a figure bears on the odds, wherever it stands and however hurt it is."""

    def __init__(self, table: "OddsTable", figure: Figure) -> None:
        self._table, self.stats = table, figure.stats
        # A range of one cell makes each cell of the row a range band.
        attacks = tuple(
            replace(a, range=a.range and CELL_FEET, reach=CELL_FEET, reach_weapon=False)
            for a in figure.stats.attacks
        )
        stats = replace(figure.stats, size="medium", attacks=attacks)
        effects = tuple(replace(effect, against=(), rounds=None) for effect in figure.effects)
        poise = D20Status(flat_footed=figure.poise.flat_footed)
        self.as_target = Figure(
            _DUMMY.id, stats, _DUMMY.side, _DUMMY.at, stats.hp, None, "standing", figure.conditions,
            effects=effects, poise=poise,
        )  # fmt: skip
        self._attacker = replace(
            self.as_target, id=0, side="attackers",
            at=_DUMMY.at if stats.shares_cells else Cell(0, 0),  # A swarm has no reach.
            conditions=figure.conditions - FORBIDDING["act"] - FORBIDDING["walk"],
            effects=tuple(effect for effect in effects if not effect.condition),
        )  # fmt: skip
        self._against: dict[Profile, tuple[RoutineOdds, ...]] = {}
        self._prospects: dict[object, Prospect | None] = {}
        # Most of what befalls a figure bears on its blows or on those at it, but not both.
        self._striker = self._struck = self
        if figure.poise.flat_footed:
            self._striker = table.profile(replace(figure, poise=D20Status()))
        if len(kept := tuple(filter(_bears_on_defence, figure.effects))) < len(figure.effects):
            self._struck = table.profile(replace(figure, effects=kept))

    def _facing(self, target: Figure, cover: Cover | None = None) -> State:
        figures = {self._attacker.id: self._attacker, target.id: target}
        return replace(self._its_turn, figures=figures, ruling=Ruling(cover))

    @cached_property
    def _its_turn(self) -> State:
        figures = {each.id: each for each in (self._attacker, _DUMMY)}
        sides = Side(self._attacker.side), Side(_DUMMY.side)
        order = tuple(Slot(key, 0) for key in figures)
        state = State(self._table.name, self._table.house, _TERRAIN, sides, figures)
        return self._table.rules.fresh_turn(replace(state, round=1, order=order), self._attacker)

    def _plan(self, index: int, target: Figure, cover: Cover | None = None) -> AttackPlan | None:
        plan = self._table.rules.plan_attack(
            self._facing(target, cover), self._attacker, target, index
        )
        return plan if isinstance(plan, AttackPlan) else None

    @cached_property
    def strike_feet(self) -> Feet:
        """How far it can move and still attack."""
        allowance = self._table.rules.allowance(self._facing(_DUMMY))
        return allowance.with_attack or 0

    @property
    def toughness(self) -> int:
        """The damage that fells it when it is unhurt."""
        return self._table.rules.hit_points_to_fall(self._facing(self.as_target), self.as_target)

    @cached_property
    def routines(self) -> tuple[Routine, ...]:
        found: list[Routine] = []
        for index in range(len(self.stats.attacks)):
            if not any(
                index == each and self._alike(r.first, index)
                for r in found
                for each, _ in r.strikes
            ):
                found += filter(None, [self._routine(index)])
        return tuple(found)

    def _alike(self, a: int, b: int) -> bool:
        first, second = self.stats.attacks[a], self.stats.attacks[b]
        return (first.range, first.reach) == (second.range, second.reach)

    def _routine(self, first: int) -> Routine | None:
        rules, state = self._table.rules, self._facing(_DUMMY)
        if (sure := self._plan(first, _DUMMY)) and sure.automatic:
            return Routine(first, ((first, 0),), self.strike_feet)
        strikes, left = [], [first]
        while left and not rules.check(state, Strike(_DUMMY.id, left[0])):
            swing = Resolution(rules, state, Strike(_DUMMY.id, left[0]))
            swing.answer(Verdict(False))
            plan = next(event.plan for event in swing.events if isinstance(event, Attacked))
            alone = self._plan(left[0], _DUMMY) or plan
            strikes.append((left[0], plan.bonus - alone.bonus))
            state, left = swing.state, rules.attacks_left(swing.state)
        return Routine(first, tuple(strikes), rules.allowance(state).full) if strikes else None

    @cached_property
    def _shifts(self) -> list[NDArray[np.int64]]:
        """For each attack, what range and cover add to its roll."""

        def margin(index: int, band: int, cover: Cover) -> int:
            plan = self._plan(index, replace(_DUMMY, at=Cell(band + 1, 0)), cover)
            return plan.bonus - plan.ac if plan else _NEVER

        shifts = []
        for index, attack in enumerate(self.stats.attacks):
            by_cover = np.array([margin(index, 0, cover) for cover in Cover])
            bands = range(BANDS - 1 if attack.is_ranged else 1)
            by_band = np.full(BANDS, _NEVER)
            by_band[: len(bands)] = [margin(index, band, Cover.NONE) for band in bands]
            shifts.append(np.add.outer(by_band, by_cover) - 2 * by_cover[0])
        return shifts

    def against(self, target: "Profile") -> tuple[RoutineOdds, ...]:
        """One for each routine."""
        if self._striker is not self or target._struck is not target:
            return self._striker.against(target._struck)
        if (routine_odds := self._against.get(target)) is None:
            routine_odds = tuple(self.routine_odds(routine, target) for routine in self.routines)
            self._against[target] = routine_odds
        return routine_odds

    def prospect(
        self, index: int, target: "Profile", hp: int, status: Status, is_friend: bool
    ) -> Prospect | None:
        """What one of its powers does to a figure that it catches. None if it does nothing."""
        key = index, target, hp, status, is_friend
        if key not in self._prospects:
            side = (self._attacker if is_friend else _DUMMY).side
            victim = replace(target.as_target, hp=hp, status=status, side=side)
            self._prospects[key] = self.plan_prospect(index, victim)
        return self._prospects[key]

    def plan_prospect(self, index: int, victim: Figure) -> Prospect | None:
        """The same for a profile's `as_target`, and not cached."""
        rules, state, power = self._table.rules, self._facing(victim), self.stats.powers[index]
        is_own = not (power.area or power.range)
        if is_own:
            state = state.with_figures([replace(self._attacker, hp=victim.hp)])
        key = self._attacker.id if is_own else victim.id
        plan = rules.plan_power(state, UsePower(index, key, victim.at))
        if not isinstance(plan, PowerPlan) or key not in plan.targets:
            return None
        odds = next(each for each in prospects(rules, state, plan) if each.figure.id == key)
        return None if odds.immune else odds

    def routine_odds(self, routine: Routine, target: "Profile") -> RoutineOdds:
        """Not cached."""
        hits: list[Floats] = []
        damages: list[Floats] = []
        followed: set[int] = set()
        state = self._facing(target.as_target)
        plans = {index: self._plan(index, target.as_target) for index in dict(routine.strikes)}
        for index, later in routine.strikes:
            plan = plans[index]
            shifts = self._shifts[index]
            if plan is None:  # As for a shot at the unseen.
                hits.append(np.zeros(shifts.shape))
                damages.append(hits[-1])
                continue
            hit = (shifts > _NEVER // 2).astype(float)
            if not plan.automatic:
                margins = shifts + (plan.bonus - plan.ac + later + _MOST_SHIFT)
                hit *= self._table.hit_chances(plan).take(margins, mode="clip")
                hit *= 1 - plan.miss_chance / 100
            sure = (plan.chance("hit") or 1) / lasting_worth(plan)
            mean = sum(dealt * p for dealt, p in plan.damage_chances())
            if plan.attack.power:
                mean += sure * carried(self._table.rules, state, plan)
            if self.stats.traits and index not in followed:  # As a rend or a stirge's grip does.
                followed.add(index)
                more = self._table.rules.consequences(state, Strike(_DUMMY.id, index))
                mean += sum(each.chance * each.damage for each in more)
            hits.append(hit)
            damages.append(hit * mean / sure)
        attack, full = self.stats.attacks[routine.first], reduce(np.add, damages)
        reach = self._table.rules.reach_of(self.stats, attack)
        blows = tuple((p.item(0), dealt.item(0)) for p, dealt in zip(hits, damages, strict=True))
        return RoutineOdds(
            routine, hits[0], damages[0], full, attack.damage, attack.range or 0, reach,
            full.item(0), blows,
        )  # fmt: skip


class OddsTable:
    def __init__(self, name: str, house: HouseRules) -> None:
        self.name, self.house, self.rules = name, house, RULE_SETS[name]
        self._profiles: dict[object, Profile] = {}
        self._hit_chances: Floats | None = None

    def profile(self, figure: Figure) -> Profile:
        key: object = figure.stats.fingerprint
        if figure.effects or figure.conditions or figure.poise.flat_footed:
            effects = tuple(map(_ON_THE_ODDS, figure.effects))
            key = key, effects, figure.conditions, figure.poise.flat_footed
        if (profile := self._profiles.get(key)) is None:
            if len(self._profiles) > _PROFILES_KEPT:
                self._profiles = {}
            profile = Profile(self, figure)
            self._profiles[key] = profile
        return profile

    def at_its_best(self, figure: Figure) -> Profile:
        """With nothing upon it."""
        return self.profile(replace(figure, effects=(), conditions=frozenset(), poise=D20Status()))

    def hit_chances(self, plan: AttackPlan) -> Floats:
        """By how far an attack's bonus is above the AC, from `-_MOST_SHIFT` up."""
        if self._hit_chances is None:
            bare = replace(plan, modifiers=(), miss_chance=0)
            margins = range(-_MOST_SHIFT, _MOST_SHIFT + 1)
            plans = (replace(bare, base_ac=bare.bonus - margin) for margin in margins)
            self._hit_chances = np.array([each.chance("hit") for each in plans])
        return self._hit_chances


odds_table_for = lru_cache(maxsize=4)(OddsTable)
