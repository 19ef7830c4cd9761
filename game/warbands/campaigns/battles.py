"""A campaign's battles: placing the band on the mat, and applying the result to it."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from game.battle.model.commands import Refusal, Refused
from game.battle.model.events import Awarded
from game.battle.model.figure import Figure
from game.battle.model.numbering import numbered
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import RuleSet
from game.grid.cells import Cell
from game.rules.gm.awards import earned
from game.rules.gm.between_fights import Length, brings_back_powers, hp_after
from game.rules.key.marching import hangs_back
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment import Placer, deploy_the_rest, lifted, unplaced
from game.warbands.armoury import Armoury
from game.warbands.band import commanders
from game.warbands.campaigns.camp import FEE
from game.warbands.campaigns.campaign import (
    Campaign,
    Chapter,
    Endless,
    Fate,
    Member,
    Report,
    length_of,
)
from game.warbands.making import MOST_LEVEL, at_level

EXPERIENCE_A_LEVEL = 1000
_REPLACED = Fraction(3, 4)


def march(campaign: Campaign, armoury: Armoury, scene: State) -> State:
    """The band joins the first side, as the last figures and in order. Raises Refused."""
    if campaign.chapter is None or not campaign.members:
        reason = "The adventure is over." if campaign.members else "No one is left: hire someone."
        raise Refused(Refusal("camp", reason))
    units, first = [member.unit for member in campaign.members], scene.next_figure_id
    blocks = [campaign.stats(armoury, unit) for unit in units]
    places = _places(scene, blocks, campaign.chapter.deploy)
    scoring = scene.objective and campaign.valuer._replace(measure=scene.objective.measure)
    band = [
        Figure(
            key, stats, scene.sides[0].name, at, campaign.hp_of(armoury, member), member.number,
            used=member.used, leader=member.unit.leader,
            commander=None if chief is None else first + chief,
            value=str(scoring.of(stats)) if scoring else None,
        )
        for key, (member, stats, at, chief) in enumerate(
            zip(campaign.members, blocks, places, commanders(units, blocks), strict=True), first
        )
    ]  # fmt: skip
    names = {stats.name for stats in blocks}
    namesakes = [figure for figure in scene.figures.values() if figure.stats.name in names]
    state = scene.with_figures([*numbered(namesakes, band), *band])
    if campaign.endless:
        # On open ground, as in a skirmish, one blast should not catch the whole band.
        spread = deploy_the_rest(lifted(state, *band), scene.sides[0].name)
        return state if unplaced(spread, scene.sides[0].name) else spread
    return state


def _places(scene: State, blocks: Sequence[StatBlock], area: Sequence[Cell]) -> list[Cell]:
    """The toughest take the half nearer the enemy, and any that do not fit stand close by."""
    centre, placer = scene.terrain.grid.centre, Placer(scene)
    enemies = [centre(f.cell) for f in scene.figures.values() if f.side != scene.sides[0].name]
    cells = sorted(area, key=lambda cell: sum(math.dist(centre(cell), at) for at in enemies))
    footing = next((cell for cell in reversed(cells) if placer.has_footing(cell)), cells[0])
    front, back = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    places: dict[int, Cell] = {}
    for index in sorted(range(len(blocks)), key=lambda index: -blocks[index].hp):
        stats = blocks[index]
        found = (
            placer.within(stats, back if hangs_back(stats) else front, 1)
            or placer.within(stats, cells, 1)
            or placer.round(stats, footing, 1)
        )
        if not found:
            raise Refused(Refusal("camp", f"This map has no room for {stats.name}."))
        placer.take(stats, found[0])
        places[index] = found[0]
    return [places[index] for index in range(len(blocks))]


def experience_needed(level: int) -> int:
    """To leave this level for the next."""
    return EXPERIENCE_A_LEVEL * level


def settle(campaign: Campaign, armoury: Armoury, first: State, last: State) -> Campaign:
    """`first` is the state that `march` gave. Anything but a victory is a defeat."""
    chapter = campaign.chapter
    assert chapter and last.outcome
    won = last.outcome.winner == first.sides[0].name
    moves_on = won or chapter.on_defeat == "go on"
    rest = chapter.rest if moves_on else "full"
    experience, gold = _winnings(chapter, last) if won else (0, -(campaign.gold // 2))
    everyone = {key: f for each in (last, *last.elsewhere) for key, f in each.figures.items()}
    figures = [everyone[key] for key in sorted(first.figures)[-len(campaign.members) :]]

    living, fates, found = [], [], list(chapter.items * won)
    for member, figure in zip(campaign.members, figures, strict=True):
        after = None
        if _lives(figure, won):
            after = _rested(RULE_SETS[last.rules], member, figure, length_of(rest))
            after = _without_empties(armoury, after)
            living.append(after := _seasoned(armoury, after, experience))
        elif won and member.unit.made:
            left = _without_empties(armoury, replace(member, used=figure.used)).unit.made
            found += left.gear if left else ()
        fates.append(_fate(campaign, armoury, member, after))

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
        credit=0 if won else _credit(settled, armoury, report),
        endless=_scored(campaign.endless, first) if won else campaign.endless,
        baggage=(*campaign.baggage, *found),
        unbought=campaign.unbought + chapter.items * (won and campaign.endless is not None),
        reports=(*campaign.reports, report),
    ).less_lost_gear()


def _scored(endless: Endless | None, first: State) -> Endless | None:
    return endless and replace(
        endless,
        score=endless.score + endless.road.points,
        victories=(*endless.victories, first.seed),
    )


def _credit(campaign: Campaign, armoury: Armoury, report: Report) -> int:
    """Enough to hire back up to the band's first strength, or to the one that is advised.

    In an endless campaign, where the band is meant to outgrow both, it is for most of its dead.
    """
    if campaign.endless:
        dead = Fraction(report.value_before) - Fraction(report.value_after)
        return max(0, ceil(FEE * dead * _REPLACED))
    adventure = campaign.adventure
    lost = Fraction(campaign.first_value) - campaign.value(armoury)
    lacking = (adventure.value or 0) - campaign.value(armoury, adventure.value_in)
    return max(0, ceil(FEE * max(lost, lacking)))


def _lives(figure: Figure, won: bool) -> bool:
    """Only a band that holds the field has time to tend its dying."""
    return figure.status != "dead" and (won or figure.status != "dying")


def _rested(rules: RuleSet, member: Member, figure: Figure, length: Length) -> Member:
    wounds = figure.stats.hp - hp_after(rules, replace(figure, effects=()), length)
    used = figure.used_for_good if brings_back_powers(length) else figure.used
    return replace(member, wounds=wounds, used=used)


def _winnings(chapter: Chapter, last: State) -> tuple[int, int]:
    """Experience and gold: all that was won on the way, and the reward or else the last foes'."""
    foes = earned(last) or Awarded(0, 0)
    experience = foes.experience if chapter.experience is None else chapter.experience
    gold = foes.gold if chapter.gold is None else chapter.gold
    return last.experience + experience, last.gold + gold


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
