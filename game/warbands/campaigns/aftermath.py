"""What a finished battle does to the band."""

from collections import Counter
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.warbands.armoury import Armoury
from game.warbands.campaigns.adventure import Rest
from game.warbands.campaigns.camp import FEE
from game.warbands.campaigns.campaign import Campaign, Fate, Member, Report
from game.warbands.making import MOST_LEVEL, at_level

EXPERIENCE_A_LEVEL = 1000


def experience_needed(level: int) -> int:
    """To leave this level for the next."""
    return EXPERIENCE_A_LEVEL * level


def settle(campaign: Campaign, armoury: Armoury, first: State, last: State) -> Campaign:
    """`first` is the state that `march` gave. Anything but a victory is a defeat."""
    chapter = campaign.chapter
    assert chapter and last.outcome
    won = last.outcome.winner == first.sides[0].name
    moves_on = won or chapter.on_defeat == "go on"
    rest, experience = chapter.rest if moves_on else "full", chapter.experience * won
    figures = [last.figures[key] for key in sorted(first.figures)[-len(campaign.members) :]]

    living, fates, found = [], [], list(chapter.items * won)
    for member, figure in zip(campaign.members, figures, strict=True):
        after = None
        if _lives(figure, won):
            after = _rested(_hurt(member, figure), figure, rest)
            after = _without_empties(armoury, after)
            living.append(after := _seasoned(armoury, after, experience))
        elif won and member.unit.made:
            left = _without_empties(armoury, replace(member, used=figure.used)).unit.made
            found += left.gear if left else ()
        fates.append(_fate(campaign, armoury, member, after))

    gold = chapter.gold if won else -(campaign.gold // 2)
    settled = campaign.with_members(living)
    value = settled.value(armoury)
    report = Report(
        campaign.adventure.name, chapter.name, won, last.round,
        chapter.victory if won else chapter.defeat, tuple(fates), gold,
        tuple(armoury.gear[key].name for key in found), experience, rest,
        str(campaign.value(armoury)), str(value),
    )  # fmt: skip
    return replace(
        settled,
        results=(*campaign.results, won) if moves_on else campaign.results,
        gold=campaign.gold + gold,
        credit=0 if won else _credit(campaign, value),
        baggage=(*campaign.baggage, *found),
        reports=(*campaign.reports, report),
    )


def _credit(campaign: Campaign, value: Fraction) -> int:
    """Enough to hire back up to the band's first strength, or to the one that is advised."""
    wanted = max(Fraction(campaign.first_value), Fraction(campaign.adventure.value or 0))
    return max(0, ceil(FEE * (wanted - value)))


def _lives(figure: Figure, won: bool) -> bool:
    """Only a band that holds the field has time to tend its dying."""
    return figure.status != "dead" and (won or figure.status != "dying")


def _hurt(member: Member, figure: Figure) -> Member:
    return replace(member, wounds=max(0, figure.stats.hp - max(1, figure.hp)), used=figure.used)


def _rested(member: Member, figure: Figure, rest: Rest) -> Member:
    if rest == "full":
        return replace(member, wounds=0, used=figure.used_for_good)
    healed = ceil(figure.stats.hp / 2) if rest == "short" else 0
    return replace(member, wounds=max(0, member.wounds - healed))


def _without_empties(armoury: Armoury, member: Member) -> Member:
    """A potion that has been drunk, or a wand with no charge left, is gone from its gear."""
    if (recipe := member.unit.made) is None:
        return member
    used, kept = Counter(member.used), []
    for key in recipe.gear:
        charges = Counter(
            {p.name: p.uses for p in armoury.gear[key].powers if p.is_consumable and p.uses}
        )
        if charges and charges <= used:
            used -= charges
        else:
            kept.append(key)
    unit = replace(member.unit, made=replace(recipe, gear=tuple(kept)))
    return replace(member, unit=unit, used=tuple(used.elements()))


def _seasoned(armoury: Armoury, member: Member, gained: int) -> Member:
    """Only a character who was made from an archetype gains levels."""
    if (recipe := member.unit.made) is None:
        return member
    level, experience = recipe.level, member.experience + gained
    while level < MOST_LEVEL and experience >= experience_needed(level):
        level, experience = level + 1, experience - experience_needed(level)
    if level > recipe.level:
        recipe = at_level(armoury, recipe, level)
    return replace(member, unit=replace(member.unit, made=recipe), experience=experience)


def _fate(campaign: Campaign, armoury: Armoury, before: Member, after: Member | None) -> Fate:
    unit = (after or before).unit
    old, new = campaign.stats(armoury, before.unit), campaign.stats(armoury, unit)
    known = {power.name for power in old.powers}
    return Fate(
        name=campaign.name_of(armoury, before),
        stats=old,
        hp=campaign.hp_of(armoury, after) if after else None,
        most_hp=new.hp,
        level=new.level,
        value=str(campaign.value_of(armoury, unit)),
        learnt=tuple(power.name for power in new.powers if power.name not in known),
    )
