"""What each figure is worth to its side, and so what a wound to it is worth.

A figure's worth is its damage a round times a root of the blows that it can take. So
the same damage counts for more on one who is nearly down, which is what focuses a side's attacks.
"""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import attrgetter, mul
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.engine.afflictions import with_effect
from game.battle.model.conditions import FORBIDDING, Condition, Deed
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, defended
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.restraints import sources
from game.rules.odds.harm import MOST_ROUNDS, carried, rounds_of
from game.rules.odds.table import Profile, RoutineOdds, lasting_worth, odds_table_for
from game.rules.rounds.leaders import leader_of
from game.rules.rounds.objectives import concerned
from game.rules.traits.damage import defences
from game.rules.traits.defences.retaliation import Retaliation
from game.rules.traits.registry import trait_of

_AC = attrgetter("stats.ac")
_ROOT = 0.55
_OWN_POWERS, _THEIR_POWERS = 0.45, 0.15
"""The root of what its powers add that is taken off a figure's worth, as they are soon spent."""
_LAST_BLOW = 2
"""However few hit points are left, it takes a whole blow to fell a figure."""
_LEAST_OFFENCE = 0.3
_LEAST_STRUCK = 0.25
_SHOOTER = 1.2
"""A shooter has a target on more of its turns."""
_TURNS_TO_COME = 0.4, 0.3, 0.2, 0.1
"""What its best turns count for, since it uses its strongest powers first and may not last."""
_WIDEST, _HEALING, _HINDERED = 30, 0.7, 0.3
_A_FIGURE_MORE = {"burst": 12, "cone": 25, "line": 50, "wall": 50}
"""The feet of an area's size that usually catch one."""
_CLOSE = 30
_OUTGUNNED = 5
_HUNTED_LEADER = 4.0
_OUTMATCHED = 0.5
_OUT_FOR_GOOD = 0.15
_HELPLESS = 0.6
_ROUNDS_TO_COME = 6
_HELD_BACK = FORBIDDING["attack"] - {"routed"}
"""These keep a figure from attacking for a while, but it will be back."""
_STILL_WORTH_IT = 0.25
"""The least of a blow's worth that retaliation leaves, since there may be no other target."""
_A_POINT = 0.09
"""The share of a figure's damage that a point on a d20 is worth."""
_DAMAGE_POINT, _SAVE_POINT = 1.5, 0.15
"""As so many points to hit."""
_DAMAGE = 0.7
"""What a point of its damage is worth, on average."""
_LOST_TURNS: dict[Deed, float] = {"defend": 1.3, "act": 1.1, "walk": 0.15}
"""What it costs a figure a round to be unable to do each, in turns."""


def _root(hit_points: float) -> float:
    return math.pow(hit_points + _LAST_BLOW, _ROOT) if hit_points > 0 else 0


@lru_cache(maxsize=4096)
def _blow(dice: Dice, toughness: int) -> tuple[float, float]:
    """The fall in the root of its hit points for each point of damage, and the chance to fell."""
    chances = [(max(1, total), p) for total, p in dice.chances().items()]
    left = sum(p * _root(toughness - dealt) for dealt, p in chances)
    fells = sum(p for dealt, p in chances if dealt >= toughness)
    return (_root(toughness) - left) / sum(dealt * p for dealt, p in chances), fells


class _Rating(NamedTuple):
    blows: float
    """Its damage a round to a typical opponent."""
    offence: float
    """The same with its powers."""
    weight: float
    shoots: bool


def _blows(profile: Profile, target: Profile) -> tuple[float, bool]:
    """Its best damage a round, and whether that is by shooting."""
    rounds = [
        (v.most * (_SHOOTER if v.range else 1), bool(v.range)) for v in profile.against(target)
    ]
    return max([(_LEAST_OFFENCE, False), *rounds])


@lru_cache(maxsize=4096)
def _rating(profile: Profile, typical: Profile, used: tuple[str, ...]) -> _Rating:
    blows, shoots = _blows(profile, typical)
    turns = [blows] * len(_TURNS_TO_COME)
    for index, power in enumerate(profile.stats.powers):
        left = len(_TURNS_TO_COME) if power.uses is None else power.uses - used.count(power.name)
        if left > 0:
            might = _might(profile, index, typical)
            turns += [might + blows * bool(power.trigger or power.free)] * left
            shoots |= bool(power.damage) and power.range > _CLOSE and might > blows
    offence = sum(map(mul, sorted(turns, reverse=True), _TURNS_TO_COME))
    struck = max([_LEAST_STRUCK, *(odds.hit.item(0) for odds in typical.against(profile))])
    return _Rating(blows, offence, offence / math.sqrt(struck), shoots)


def _might(profile: Profile, index: int, typical: Profile) -> float:
    """What one use of a power comes to, in damage."""
    power, hp = profile.stats.powers[index], typical.stats.hp
    caught = 1 + min(power.size, _WIDEST) / _A_FIGURE_MORE[power.area] if power.area else 1
    if power.healing:
        return power.healing.mean * _HEALING * math.sqrt(caught)
    if power.trigger:
        return power.damage.mean / 2 if power.damage else 1
    odds = profile.prospect(index, typical, hp, "standing", False) if power.is_harmful else None
    if odds is None:
        return 0
    theirs = max([_LEAST_OFFENCE, *(v.most for v in typical.against(typical))])
    lost = sum(
        chance * rounds_of(part) * (1 if part.effect.condition in _HELD_BACK else _HINDERED)
        for part, chance in odds.effects
        if part.effect
    )
    return caught * (max(min(odds.damage, hp), odds.falls * hp) + lost * theirs)


def rounds_out(figure: Figure) -> float:
    """For which it will be unable to act."""
    causes = (each for each in figure.effects if each.condition in FORBIDDING["act"])
    return max((each.rounds or _ROUNDS_TO_COME for each in causes), default=1)


class Target(NamedTuple):
    """A figure as a target. What follows from it alone can be remembered from turn to turn."""

    profile: Profile
    weight: float
    toughness: int

    @property
    def worth(self) -> float:
        return self.weight * _root(self.toughness)

    def rate(self, dice: Dice) -> float:
        """What each point of damage costs it, in blows of these dice."""
        return self.weight * _blow(dice, max(1, self.toughness))[0]


class FigureValues:
    """Each figure's worth, as the acting figure's side sees it."""

    def __init__(self, rules: RuleSet, view: State) -> None:
        self.rules, self.view, self.me = rules, view, view.current()[0]
        table = self._table = odds_table_for(view.rules, view.house)
        living = [figure for figure in view.figures.values() if figure.is_living]
        self.profiles = {figure.id: table.profile(figure) for figure in living}
        self.toughness = {f.id: rules.hit_points_to_fall(view, f) for f in living}
        self._ratings: dict[FigureId, _Rating] = {}
        ours = [figure for figure in living if figure.side == self.me.side]
        theirs = [figure for figure in living if figure.side != self.me.side]
        for band, opponents in ((theirs, ours), (ours, theirs or ours)):
            typical = table.at_its_best(sorted(opponents, key=_AC)[len(opponents) // 2])
            self._ratings |= {f.id: _rating(self._unhindered(f), typical, f.used) for f in band}
        # So that all the figures, unhurt, are worth all their hit points.
        whole = sum(self._ratings[f.id].weight * _root(f.stats.hp) for f in living)
        scale = sum(figure.stats.hp for figure in living) / whole
        self._weights = {key: rating.weight * scale for key, rating in self._ratings.items()}
        for figure in living:
            rating, is_own = self._ratings[figure.id], figure.side == self.me.side
            spent = _OWN_POWERS if is_own else _THEIR_POWERS
            self._weights[figure.id] *= math.pow(rating.blows / rating.offence, spent)
            if figure.conditions and figure.is_standing and not figure.can_act:
                out = rounds_out(figure) / _ROUNDS_TO_COME
                self._weights[figure.id] *= max(_OUT_FOR_GOOD, 1 - out)
            elif "captivated" in figure.conditions:
                self._weigh_captive(figure)
        self._weight_leaders()
        self._targets = {
            key: Target(self.profiles[key], weight, self.toughness[key])
            for key, weight in self._weights.items()
        }

    def _unhindered(self, figure: Figure) -> Profile:
        if _HELD_BACK.isdisjoint(figure.conditions):
            return self.profiles[figure.id]
        effects = tuple(each for each in figure.effects if each.condition not in _HELD_BACK)
        free = replace(figure, conditions=figure.conditions - _HELD_BACK, effects=effects)
        return self._table.profile(free)

    def _weigh_captive(self, figure: Figure) -> None:
        """Its lure is worth the more for keeping it out of the fight, and finds it defenceless."""
        kept_out = self._weights[figure.id] * (1 - _HELPLESS)
        self._weights[figure.id] -= kept_out
        for lure in sources(self.view, figure, "captivated"):
            if lure.id in self._weights:
                self._weights[lure.id] += kept_out
            if lure.id == self.me.id:
                prey = replace(figure, conditions=figure.conditions | {"defenceless"})
                self.profiles[figure.id] = self._table.profile(prey)

    def _weight_leaders(self) -> None:
        objective = self.view.objective
        if objective and objective.kind == "slay-the-leader":
            for side in concerned(self.view, objective):
                if (leader := leader_of(self.view, side)) and leader.id in self._weights:
                    self._weights[leader.id] *= _HUNTED_LEADER

    @cached_property
    def eagerness(self) -> float:
        """What a fighter adds to its first blow if it is far frailer or far outnumbered.

        It would wait for ever for a fair exchange, so most of what it risks is lost anyway.
        """
        (me, turn), objective = self.view.current(), self.view.objective
        if turn.attacks or self.shoots(me):
            return 0
        must_live = objective and (me.leader or objective.kind == "survive")
        if must_live or any(not power.trigger for power in me.stats.powers):
            return 0
        enemies = self.view.enemies_of(me) or [me]
        band = sum(each.side == me.side for each in self.view.fighting())
        match = band / len(enemies)
        # Other weaklings do better to keep their place in the line.
        if me.stats.shares_cells or any(attack.power for attack in me.stats.attacks):
            match = min(match, me.stats.hp / fmean(each.stats.hp for each in enemies))
        return (1 - match) * self.worth(me.id) if match < _OUTMATCHED else 0

    def odds(self) -> float:
        """What the acting side has standing, against what its enemies have."""
        worths = [self.gain(f.id, self.worth(f.id)) for f in self.view.fighting()]
        ours, theirs = -sum(w for w in worths if w < 0), sum(w for w in worths if w > 0)
        return ours / theirs if ours and theirs else 1

    def outgunned(self) -> float:
        """From -1 to 1: how much more the enemy does from a distance, and so gains by waiting."""
        fighting = [f for f in self.view.fighting() if f.can_act]
        lead = sum(self.gain(f.id, self.offence(f.id)) for f in fighting if self.shoots(f))
        return max(-1, min(1, _OUTGUNNED * lead / sum(self.offence(f.id) for f in fighting)))

    def blows(self, key: FigureId) -> float:
        return self._ratings[key].blows

    def offence(self, key: FigureId) -> float:
        return self._ratings[key].offence

    def shoots(self, figure: Figure) -> bool:
        """It does its best work from a distance."""
        return self._ratings[figure.id].shoots

    def routine_odds(self, attacker: Figure, target: Figure) -> tuple[RoutineOdds, ...]:
        return self.profiles[attacker.id].against(self.profiles[target.id])

    def worth(self, key: FigureId, change: float = 0) -> float:
        """With so many hit points more or fewer."""
        return self._weights[key] * _root(self.toughness[key] + change)

    def loss_of(self, key: FigureId, hit_points: float) -> float:
        return self.worth(key) - self.worth(key, -hit_points)

    def rate(self, key: FigureId, dice: Dice) -> float:
        return self._targets[key].rate(dice)

    def targets(self, figures: Iterable[Figure]) -> tuple[Target, ...]:
        return tuple([self._targets[figure.id] for figure in figures])

    def felled_by(self, key: FigureId, dice: Dice) -> float:
        """The chance that one hit is enough."""
        return _blow(dice, max(1, self.toughness[key]))[1]

    def profile_under(self, figure: Figure, effect: Effect) -> Profile:
        return self._table.profile(with_effect(figure, effect))

    def loss_to(self, figure: Figure, effect: Effect, rounds: float) -> float:
        """What so many rounds under an effect cost it. A gain is negative."""
        key = figure.id
        faced = [self.blows(each.id) for each in self.view.enemies_of(figure)] or [0]
        points = (effect.attack + effect.damage * _DAMAGE_POINT) * self.blows(key)
        points += (effect.ac + effect.saves * _SAVE_POINT) * sum(faced) / len(faced)
        turns = self._turns_lost(figure, effect.condition) if effect.condition else 0
        return (turns * self.offence(key) - points * _A_POINT) * rounds * _DAMAGE

    def _turns_lost(self, figure: Figure, condition: Condition) -> float:
        """For one that leaves it its turn, the share of its damage that the plans say it loses."""
        for deed, turns in _LOST_TURNS.items():
            if condition in FORBIDDING[deed]:
                return turns
        own, hindered = self.profiles[figure.id], Effect(condition, condition)
        return 1 - _blows(self.profile_under(figure, hindered), own)[0] / _blows(own, own)[0]

    def gain(self, key: FigureId, loss: float) -> float:
        """That figure's loss, as the acting side sees it."""
        return -loss if self.view.figures[key].side == self.me.side else loss

    def retaliation(self, plan: AttackPlan) -> float:
        """What the target is likely to do to the attacker for it."""
        trait = trait_of(self.view.figures[plan.target].stats, Retaliation)
        if trait is None or not trait.answers(plan.attack):
            return 0
        proof = defences(self.view.figures[plan.attacker], frozenset(trait.harm.types))
        dealt = defended(round(trait.harm.damage.mean), proof)
        return plan.chance("hit") * self.loss_of(plan.attacker, dealt)

    def waking(self, figure: Figure) -> float:
        """What it gains by a wound that it survives: the turns that it would have slept through."""
        if figure.can_act or not any(each.ends_on_damage for each in figure.effects):
            return 0
        return min(rounds_out(figure), MOST_ROUNDS) * self.offence(figure.id) * _DAMAGE

    def of_attack(self, plan: AttackPlan) -> float:
        """With what a hit carries, retaliation and stray shots. An enemy's is negative."""
        weight, toughness = self._weights[plan.target], self.toughness[plan.target]
        left = sum(p * _root(toughness - d) for d, p in plan.losses(toughness) if d < toughness)
        value = self.gain(plan.target, self.worth(plan.target) - weight * left)
        value *= lasting_worth(plan)
        if value > 0 and (woken := self.waking(self.view.figures[plan.target])):
            survives = plan.chance("hit") - plan.chance_to_drop(toughness)
            value = max(value - survives * woken, value * _OUT_FOR_GOOD / 2)
        if more := carried(self.rules, self.view, plan):
            dealt = plan.mean_damage
            loss = self.worth(plan.target, -dealt) - self.worth(plan.target, -dealt - more)
            value += plan.chance("hit") * self.gain(plan.target, loss)
        if value > 0 and (cost := self.retaliation(plan)):
            value = max(value - cost, value * _STILL_WORTH_IT)
        if plan.bystanders and (stray := plan.chance("stray")):
            dice = plan.attack.damage
            losses = (self.gain(key, self.rate(key, dice) * dice.mean) for key in plan.bystanders)
            value += stray * sum(losses) / len(plan.bystanders)
        return value
