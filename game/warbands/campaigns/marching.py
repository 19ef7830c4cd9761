"""Stands the band on the mat of its next battle."""

import math
from collections.abc import Sequence

from game.battle.model.commands import Refusal, Refused
from game.battle.model.figure import Figure
from game.battle.model.numbering import numbered
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.grid.cells import Cell
from game.rules.setup.placement import Placer
from game.warbands.armoury import Armoury
from game.warbands.band import commanders
from game.warbands.campaigns.campaign import Campaign


def march(campaign: Campaign, armoury: Armoury, scene: State) -> State:
    """The band joins the first side, as the last figures and in order. Raises Refused."""
    if campaign.chapter is None or not campaign.members:
        reason = "The adventure is over." if campaign.members else "No one is left: hire someone."
        raise Refused(Refusal("camp", reason))
    units, first = [member.unit for member in campaign.members], max(scene.figures, default=-1) + 1
    blocks = [campaign.stats(armoury, unit) for unit in units]
    places = _places(scene, blocks, campaign.chapter.deploy)
    band = [
        Figure(
            key, stats, scene.sides[0].name, at, campaign.hp_of(armoury, member), member.number,
            used=member.used, leader=member.unit.leader,
            commander=None if chief is None else first + chief,
            value=str(campaign.value_of(armoury, member.unit)) if scene.objective else None,
        )
        for key, (member, stats, at, chief) in enumerate(
            zip(campaign.members, blocks, places, commanders(units, blocks), strict=True), first
        )
    ]  # fmt: skip
    names = {stats.name for stats in blocks}
    namesakes = [figure for figure in scene.figures.values() if figure.stats.name in names]
    return scene.with_figures([*numbered(namesakes, band), *band])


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
            placer.within(stats, back if _hangs_back(stats) else front, 1)
            or placer.within(stats, cells, 1)
            or placer.round(stats, footing, 1)
        )
        if not found:
            raise Refused(Refusal("camp", f"This map has no room for {stats.name}."))
        placer.take(stats, found[0])
        places[index] = found[0]
    return [places[index] for index in range(len(blocks))]


def _hangs_back(stats: StatBlock) -> bool:
    shoots = any(attack.is_ranged and not attack.thrown for attack in stats.attacks)
    return shoots or any(power.damage for power in stats.powers if power.uses is None)
