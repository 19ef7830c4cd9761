"""Lays out the roads of an endless campaign: each one's map, enemy and objective."""

import dataclasses
from random import Random

from msgspec.structs import replace

from game.battle.model.commands import Refusal, Refused
from game.battle.model.levels import DEFAULT_LEVEL
from game.battle.model.state import State
from game.board.terrain import Area
from game.files.campaigns.campaign_files import SavedCampaign
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import KINDS, Kind
from game.files.opposition import opposed
from game.files.save_archive import Archive
from game.files.saves import packed
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.rules.rounds.objectives import deployment_area
from game.warbands.campaigns.campaign import Chapter, Road, band_of
from game.warbands.campaigns.endless import Offer, Task, dice_at_the_fork, offers
from game.warbands.campaigns.road_tales import tale
from game.warbands.opponents import Order

_TRIES = 5
_WAY_OUT = "the way out"


def with_new_roads(saved: SavedCampaign) -> SavedCampaign:
    """They are stored whole, so no later change to maps or prices alters them. Raises Refused."""
    campaign, endless = saved.campaign, saved.campaign.endless
    assert endless
    dice = dice_at_the_fork(campaign)
    wanted = offers(campaign, saved.armoury, dice)
    met = [road.enemy for road in endless.roads[endless.chosen :][:1]]
    laid = []
    for offer, kind in zip(wanted, dice.sample(KINDS, len(wanted)), strict=True):
        laid.append(_road(saved, offer, kind, met, dice))
        met.append(laid[-1][0].enemy)
    roads, chapters, scenes = zip(*laid, strict=True)
    campaign = replace(
        campaign,
        adventure=replace(campaign.adventure, chapters=chapters),
        endless=replace(endless, roads=roads, chosen=0),
    )
    blanks = (b"",) * len(scenes)
    return dataclasses.replace(saved, campaign=campaign, scenes=scenes, thumbnails=blanks)


def _road(
    saved: SavedCampaign, offer: Offer, kind: Kind, met: list[str], dice: Random
) -> tuple[Road, Chapter, Archive]:
    campaign, task = saved.campaign, offer.task
    assert campaign.endless
    words = tale(kind, task.goal, campaign.endless.seed + len(campaign.results), dice)
    own = Entrant(band_of(campaign, saved.armoury.pictures | saved.pictures))
    for _ in range(_TRIES):
        game_map = generated_map(kind, dice.getrandbits(32))
        objective = replace(usual_objective(task.goal, game_map.terrain), rounds=task.rounds)
        alone = Plan(
            game_map.terrain, (own,), campaign.rules, campaign.house, objective, saved.armoury,
            map_title=words.name,
        )  # fmt: skip
        value, seed = offer.threat * task.enemies, dice.getrandbits(32)
        plan, field = opposed(alone, Order(value, len(campaign.members), seed, met), DEFAULT_LEVEL)
        if isinstance(field, State):
            break
    if isinstance(field, str):
        raise Refused(Refusal("camp", field))
    band, enemy = plan.sides[0], plan.entrants[1]
    scene = _awaiting_the_band(field, task)
    chapter = Chapter(
        words.name, tuple(sorted(deployment_area(field, band))), words.story, words.victory,
        words.defeat, offer.gold, offer.items, offer.experience, "full", "go on",
    )  # fmt: skip
    threat = float(plan.value(enemy)) / task.enemies
    battle = plan.saved_battle(scene, game_map.art)
    worn = {figure.stats.picture for figure in scene.figures.values()}
    battle.pictures = {key: each for key, each in battle.pictures.items() if key in worn}
    road = Road(kind, enemy.band.name, enemy.band.description, threat, offer.points)
    return road, chapter, packed(battle)


def _awaiting_the_band(field: State, task: Task) -> State:
    sides, terrain, objective = [side.name for side in field.sides], field.terrain, field.objective
    assert objective
    if task.side is not None:
        objective = replace(objective, side=sides[task.side], must_keep=task.must_keep)
    if task.goal == "break-through":
        way_out = Area("objective", _WAY_OUT, tuple(sorted(deployment_area(field, sides[1]))))
        terrain = replace(terrain, areas=(*terrain.areas, way_out))
        objective = replace(objective, area=_WAY_OUT)
    enemies = {key: figure for key, figure in field.figures.items() if figure.side != sides[0]}
    return replace(field, figures=enemies, terrain=terrain, objective=objective)
