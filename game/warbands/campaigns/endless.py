"""The endless campaign: how strong its enemies are, and what each road offers."""

import math
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.objectives import MATCH_VALUE, Goal
from game.warbands.armoury import Armoury
from game.warbands.campaigns.camp import FEE, gain_from, selling_price
from game.warbands.campaigns.campaign import Adventure, Campaign, Endless, Road, set_off
from game.warbands.difficulty import FIRST_RATING, chance_against, enemy_rating

LONG_ROAD = Adventure(
    "The Long Road",
    (),
    "The milestones stopped three days ago, and the road did not. At every fork there is someone "
    "in the way, and word of the band runs on ahead of it.\n\n"
    "Choose a road before each battle, and spend what you win: the enemy grows whether you do or "
    "not. The third defeat ends it.",
    gold=400,
    ending="The road goes on over the next hill, as it always did. The band does not.",
)

_FIRST_SHARE = 0.75
"""The first enemies' match value, against the band's."""
_GROWTH = 1.15
"""Of the pace that the road sets, for each victory."""
_PURSE, _MOST_UNSPENT = 0.5, 0.25
"""How much of what its gold could hire counts towards a band's strength, and up to what share."""
_SPARE_PLACES = 3


class _Way(NamedTuple):
    danger: float
    pay: float


_WAYS = _Way(0.85, 0.6), _Way(1, 1), _Way(1.15, 1.7)


class Task(NamedTuple):
    goal: Goal
    rounds: int
    side: int | None
    """The one that the objective names: 0 for the band, and 1 for its enemy."""
    enemies: float
    """How much stronger they are for it."""
    must_keep: int = 0
    """As in `Objective`. Without it, a band could run and leave one cheap flyer to outlast them."""


TASKS = (
    Task("last-band-standing", 20, None, 1),
    Task("hold-ground", 10, None, 1),
    Task("slay-the-leader", 12, 1, 1),
    Task("break-through", 10, 0, 0.95),
    Task("survive", 10, 0, 1.3, must_keep=25),
)


class Offer(NamedTuple):
    """A road, before it has a map and an enemy."""

    task: Task
    threat: float
    """The match value that the enemy amounts to, given the task."""
    gold: int
    experience: int
    items: tuple[str, ...]
    points: int


def _means(campaign: Campaign, armoury: Armoury) -> float:
    """The band's match value, with something for all that it has not spent."""
    funds = campaign.gold + campaign.credit
    funds += selling_price(campaign, armoury, *campaign.baggage)
    value = float(campaign.value(armoury, MATCH_VALUE))
    return value + min(_PURSE * funds / FEE, _MOST_UNSPENT * value)


def take_the_road(campaign: Campaign, armoury: Armoury, seed: int) -> Campaign:
    """It has yet to be offered any roads."""
    endless = Endless(seed, _means(campaign, armoury), len(campaign.members) + _SPARE_PLACES)
    return replace(set_off(campaign, armoury, LONG_ROAD), endless=endless)


def dice_at_the_fork(campaign: Campaign) -> Random:
    assert campaign.endless
    return Random(f"{campaign.endless.seed} {len(campaign.results)}")


def offers(campaign: Campaign, armoury: Armoury, dice: Random) -> list[Offer]:
    """Two or three, from the safest.

    The enemy stands half way between the band and a pace that compounds, while the pay only adds
    up. So a band that gets ahead keeps half of its lead, and the road wins in the end.
    """
    assert campaign.endless
    first, victories = campaign.endless.first_means, sum(campaign.results)
    pace = first * _GROWTH**victories
    usual = _FIRST_SHARE * math.sqrt(_means(campaign, armoury) * pace)
    levels = [each.unit.made.level for each in campaign.members if each.unit.made]
    ways = sorted(dice.sample(_WAYS, dice.choice((2, 3, 3))))
    tasks, leanings = dice.sample(TASKS, len(ways)), dice.sample((0.6, 1, 1.4), len(ways))
    found = []
    for way, task, leaning in zip(ways, tasks, leanings, strict=True):
        gold = way.pay * leaning * FEE * first * (0.12 + 0.01 * victories)
        experience = way.pay * (2 - leaning) * 400 * sum(levels) / max(1, len(levels))
        item = _prize(campaign, armoury, gold, dice) if leaning >= 1 else None
        gold -= FEE * float(gain_from(campaign, armoury, item)) if item else 0
        threat = usual * way.danger
        found.append(
            Offer(
                task, threat, _rounded(gold, 10), _rounded(experience, 50),
                (item,) if item else (), _rounded(100 * threat / first, 5),
            )
        )  # fmt: skip
    return found


def _rounded(number: float, step: int) -> int:
    return step * round(number / step)


def _prize(campaign: Campaign, armoury: Armoury, gold: float, dice: Random) -> str | None:
    """One of the magic items that the band has most use for, of up to twice the gold in price."""
    within = (key for key, item in armoury.gear.items() if item.magic and item.price <= 2 * gold)
    gains = sorted((gain_from(campaign, armoury, key), key) for key in within)
    useful = [key for gain, key in gains if 0 < FEE * gain <= gold]
    return dice.choice(useful[-4:]) if useful and dice.random() < 0.7 else None


def chance_on(road: Road, campaign: Campaign, armoury: Armoury, level: str) -> float:
    """That of a player as good as the veteran, with the band as it stands."""
    value = float(campaign.value(armoury, MATCH_VALUE))
    return chance_against(FIRST_RATING, enemy_rating(level, road.threat / value)) if value else 0
