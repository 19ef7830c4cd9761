"""What a band can do in camp. Each of these raises Refused with a reason for the player."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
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


def _for_sale(campaign: Campaign, keys: Iterable[str]) -> Counter[str]:
    return Counter(keys) & (campaign.gear - Counter(campaign.unbought))


def selling_price(campaign: Campaign, armoury: Armoury, *keys: str) -> int:
    """Of these of its gear, all together."""
    return making.worth(armoury, _for_sale(campaign, keys).elements()) // 2


def sell(campaign: Campaign, armoury: Armoury, key: str) -> Campaign:
    """What no one buys is left behind."""
    gold = campaign.gold + selling_price(campaign, armoury, key)
    return replace(campaign, gold=gold, baggage=_without(campaign.baggage, key)).less_lost_gear()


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


def _gear(unit: Unit) -> Counter[str]:
    return Counter(unit.made.gear if unit.made else ())


def shop_bill(campaign: Campaign, armoury: Armoury, index: int, unit: Unit) -> int:
    """For a member to become `unit`. Better powers cost what they would in a recruit."""
    old = campaign.members[index].unit
    if not (old.made and unit.made):
        return 0
    taught = replace(old, made=replace(old.made, powers=unit.made.powers))
    gain = campaign.value_of(armoury, taught) - campaign.value_of(armoury, old)
    bought = making.worth(armoury, (_gear(unit) - _gear(old)).elements())
    sold = selling_price(campaign, armoury, *(_gear(old) - _gear(unit)).elements())
    return max(0, ceil(FEE * gain)) + bought - sold


def outfit(campaign: Campaign, armoury: Armoury, index: int, unit: Unit) -> Campaign:
    """A member comes back from the shop as `unit`. What it could not sell goes into the baggage."""
    if (gold := campaign.gold - shop_bill(campaign, armoury, index, unit)) < 0:
        raise _refused(f"The purse is {-gold:,} gp short.")
    band = list(campaign.members)
    member = band.pop(index)
    dropped = _gear(member.unit) - _gear(unit)
    unsold = dropped - _for_sale(campaign, dropped.elements())
    if campaign.stats(armoury, unit).name != campaign.stats(armoury, member.unit).name:
        others = replace(campaign, members=tuple(band))
        member = replace(member, number=free_number(others, armoury, unit))
    band.insert(index, replace(member, unit=unit))
    baggage = (*campaign.baggage, *unsold.elements())
    return replace(campaign.with_members(band), gold=gold, baggage=baggage)


def promote(campaign: Campaign, index: int) -> Campaign:
    return campaign.with_members(
        replace(member, unit=replace(member.unit, leader=place == index))
        for place, member in enumerate(campaign.members)
    )


def dismiss(campaign: Campaign, index: int) -> Campaign:
    """It leaves with its gear."""
    if len(campaign.members) == 1:
        raise _refused("The last of the band cannot be dismissed.")
    rest = campaign.members[:index] + campaign.members[index + 1 :]
    return campaign.with_members(rest).less_lost_gear()


def best_recruit(campaign: Campaign, armoury: Armoury) -> int:
    """No one joins who is above the best that the band has, or has lost."""
    living = (campaign.stats(armoury, member.unit).level for member in campaign.members)
    return max([1, *living, *(fate.level for fate, _ in campaign.dead)])


def hiring_cost(campaign: Campaign, armoury: Armoury, unit: Unit) -> int:
    """A character is valued in its usual kit, or it would pay to hire it bare and shop after."""
    gear = making.worth(armoury, _gear(unit).elements())
    if unit.made:
        kit = armoury.archetypes[unit.made.archetype].kit
        unit = replace(unit, made=replace(unit.made, gear=kit))
    return ceil(FEE * campaign.value_of(armoury, unit)) + gear


def gain_from(campaign: Campaign, armoury: Armoury, key: str) -> Fraction:
    """The most that this item would add to the value of any member."""
    stocked = replace(campaign, baggage=(key,))
    gains = (
        campaign.value_of(armoury, give(stocked, armoury, index, key).members[index].unit)
        - campaign.value_of(armoury, member.unit)
        for index, member in enumerate(campaign.members)
        if not why_not_give(armoury, member, key)
    )
    return max([Fraction(), *gains])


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
