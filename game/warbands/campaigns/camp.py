"""What a band can do in camp. Each of these raises Refused with a reason for the player."""

from collections import Counter
from math import ceil

from msgspec.structs import replace

from game.battle.model.commands import Refusal, Refused
from game.warbands import making
from game.warbands.armoury import Armoury
from game.warbands.band import Unit
from game.warbands.campaigns.campaign import Campaign, Member, free_number

FEE = 200
"""A recruit's, in gold, for each point of its value."""


def _refused(reason: str) -> Refused:
    return Refused(Refusal("camp", reason))


def _with_unit(campaign: Campaign, index: int, unit: Unit) -> Campaign:
    band = list(campaign.members)
    band[index] = replace(band[index], unit=unit)
    return campaign.with_members(band)


def _without(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    at = keys.index(key)
    return keys[:at] + keys[at + 1 :]


def selling_price(armoury: Armoury, key: str) -> int:
    return armoury.gear[key].price // 2


def sell(campaign: Campaign, armoury: Armoury, key: str) -> Campaign:
    gold = campaign.gold + selling_price(armoury, key)
    return replace(campaign, gold=gold, baggage=_without(campaign.baggage, key))


def why_not_give(armoury: Armoury, member: Member, key: str) -> str | None:
    if (recipe := member.unit.made) is None:
        return "A hireling keeps to its own gear."
    refusal = making.gear_refusal(armoury, making.making_room(armoury, recipe, key), key)
    return refusal and f"{refusal}."


def give(campaign: Campaign, armoury: Armoury, index: int, key: str) -> Campaign:
    """From the baggage, where whatever it takes the place of goes."""
    member = campaign.members[index]
    if reason := why_not_give(armoury, member, key):
        raise _refused(reason)
    assert member.unit.made
    cleared = making.making_room(armoury, member.unit.made, key)
    put_off = Counter(member.unit.made.gear) - Counter(cleared.gear)
    unit = replace(member.unit, made=replace(cleared, gear=(*cleared.gear, key)))
    baggage = (*_without(campaign.baggage, key), *put_off.elements())
    return replace(_with_unit(campaign, index, unit), baggage=baggage)


def stow(campaign: Campaign, index: int, key: str) -> Campaign:
    unit = campaign.members[index].unit
    assert unit.made
    unit = replace(unit, made=replace(unit.made, gear=_without(unit.made.gear, key)))
    return replace(_with_unit(campaign, index, unit), baggage=(*campaign.baggage, key))


def outfit(campaign: Campaign, armoury: Armoury, index: int, unit: Unit, gold: int) -> Campaign:
    """A member comes back from the shop as `unit`, leaving this much gold."""
    band = list(campaign.members)
    member = band.pop(index)
    if campaign.stats(armoury, unit).name != campaign.stats(armoury, member.unit).name:
        others = replace(campaign, members=tuple(band))
        member = replace(member, number=free_number(others, armoury, unit))
    band.insert(index, replace(member, unit=unit))
    return replace(campaign.with_members(band), gold=gold)


def promote(campaign: Campaign, index: int) -> Campaign:
    return campaign.with_members(
        replace(member, unit=replace(member.unit, leader=place == index))
        for place, member in enumerate(campaign.members)
    )


def dismiss(campaign: Campaign, index: int) -> Campaign:
    """It leaves with its gear."""
    if len(campaign.members) == 1:
        raise _refused("The last of the band cannot be dismissed.")
    return campaign.with_members(campaign.members[:index] + campaign.members[index + 1 :])


def best_recruit(campaign: Campaign, armoury: Armoury) -> int:
    """No one joins who is above the best that the band has, or has lost."""
    living = (campaign.stats(armoury, member.unit).level for member in campaign.members)
    return max([1, *living, *(fate.level for fate, _ in campaign.dead)])


def hiring_cost(campaign: Campaign, armoury: Armoury, unit: Unit) -> int:
    gear = making.worth(armoury, unit.made.gear) if unit.made else 0
    return ceil(FEE * campaign.value_of(armoury, unit)) + gear


def why_not_hire(campaign: Campaign, armoury: Armoury, unit: Unit) -> str | None:
    if campaign.endless and len(campaign.members) >= (most := campaign.endless.most_members):
        return f"The road feeds no more than {most}: dismiss someone first."
    if campaign.stats(armoury, unit).level > (best := best_recruit(campaign, armoury)):
        return f"No one above level {best} will join this band."
    cost, funds = hiring_cost(campaign, armoury, unit), campaign.gold + campaign.credit
    return f"It costs {cost:,} gp, and there is {funds:,} gp." if cost > funds else None


def hire(campaign: Campaign, armoury: Armoury, unit: Unit) -> Campaign:
    """Credit is spent before gold."""
    if reason := why_not_hire(campaign, armoury, unit):
        raise _refused(reason)
    cost = hiring_cost(campaign, armoury, unit)
    lent = min(cost, campaign.credit)
    recruit = Member(unit, free_number(campaign, armoury, unit))
    campaign = campaign.with_members((*campaign.members, recruit))
    return replace(campaign, gold=campaign.gold - cost + lent, credit=campaign.credit - lent)
