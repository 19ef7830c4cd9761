"""What `battlemat check` finds in an adventure or a campaign."""

from pathlib import Path
from typing import Any

from game.battle.model.state import State
from game.cli.terminal import counted
from game.files.campaigns.adventures import is_adventure, read_adventure
from game.files.campaigns.campaign_files import is_campaign, read_campaign
from game.files.saves import unpacked
from game.warbands.unit_value import band_value, value_text


def campaign_findings(path: Path) -> dict[str, Any] | None:
    """None for any other kind of file."""
    if is_campaign(path):
        return _campaign(path)
    return _adventure(path) if is_adventure(path) else None


def _adventure(path: Path) -> dict[str, Any]:
    opened = read_adventure(path)
    adventure = opened.adventure
    about = [f"for a band worth {adventure.value}"] * bool(adventure.value)
    for number, (chapter, stage) in enumerate(zip(adventure.chapters, opened.stages, strict=True)):
        about.append(f"{number + 1}. {chapter.name}: {_enemies(stage.saved.battle.state)}")
    return {
        "kind": "adventure",
        "name": adventure.name,
        "battles": [chapter.name for chapter in adventure.chapters],
        "about": about,
        "warnings": list(opened.warnings),
    }


def _enemies(scene: State) -> str:
    blocks = [f.stats for f in scene.figures.values() if f.side != scene.sides[0].name]
    value = value_text(band_value(scene.house, blocks))
    return f"against {counted(len(blocks), 'figure')} worth {value}"


def _campaign(path: Path) -> dict[str, Any]:
    saved = read_campaign(path)
    campaign = saved.campaign
    battles = [unpacked(path, each) for each in (*saved.scenes, saved.battle) if each]
    stage = "finished"
    if campaign.chapter:
        stage = f"{'in' if saved.battle else 'before'} '{campaign.chapter.name}'"
    band = f"{counted(len(campaign.members), 'member')} worth"
    band += f" {value_text(campaign.value(saved.armoury))}, with {campaign.gold:,} gp"
    return {
        "kind": "campaign",
        "name": campaign.name,
        "adventure": campaign.adventure.name,
        "battles_done": len(campaign.results),
        "about": [f"{campaign.adventure.name}, under the {campaign.rules} rules: {stage}", band],
        "warnings": [warning for battle in battles for warning in battle.warnings],
    }
