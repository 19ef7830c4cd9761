"""A campaign's file: the band, the whole adventure and any battle in progress, in one zip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.battle.model.data import Data
from game.battle.model.objectives import UNIT_VALUE
from game.battle.model.stats import StatBlock
from game.files.disk import files_in
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.migrations import migrated, need_rule_set
from game.files.save_archive import Archive, ArchiveKind, read_archive, write_archive
from game.files.save_checks import check_stats
from game.files.units.armoury import laid_over, load_armoury
from game.files.units.in_json import fraction_text, read_fraction, retyped
from game.warbands.armoury import Archetype, Armoury, Item
from game.warbands.campaigns.campaign import Campaign

CAMPAIGN_SUFFIX = ".campaign"
FORMAT = 1

MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {}
"""Entry n rewrites campaign.json from format n to n + 1. Add one whenever FORMAT rises."""

_KIND = ArchiveKind("campaign.json", "campaign")


@dataclass(frozen=True)
class SavedCampaign:
    """All that a campaign's file holds."""

    campaign: Campaign
    armoury: Armoury
    """This machine's, under the file's own copy of all that the band uses."""
    scenes: tuple[Archive, ...]
    """Each chapter's mat and enemies, as a saved battle, which has its own format number."""
    thumbnails: tuple[bytes, ...]
    pictures: dict[str, bytes]
    """The band's token pictures, by `StatBlock.picture`."""
    battle: Archive | None = None
    """The one that is being fought. It goes in the same write that brings its result."""


class _Battle(Data):
    battle: msgspec.Raw
    pictures: tuple[str, ...]


class _Stored(Data):
    format: int
    campaign: Campaign
    creatures: dict[str, StatBlock]
    archetypes: dict[str, Archetype]
    gear: dict[str, Item]
    scenes: tuple[_Battle, ...]
    thumbnails: dict[str, str]
    pictures: dict[str, str]
    """Both give each key's name in the archive."""
    battle: _Battle | None


def campaigns_folder() -> Path:
    return user_folder() / "campaigns"


def is_campaign(path: Path) -> bool:
    return path.suffix.lower() == CAMPAIGN_SUFFIX


def user_campaigns() -> list[Path]:
    return files_in(campaigns_folder(), CAMPAIGN_SUFFIX)


def write_campaign(path: Path, saved: SavedCampaign, *, keep: bool = True) -> None:
    """`keep` is as for `write_user_file`."""
    campaign, armoury, archive = saved.campaign, saved.armoury, Archive()

    def nested(inner: Archive) -> _Battle:
        archive.pictures |= inner.pictures
        return _Battle(msgspec.Raw(inner.battle), tuple(sorted(inner.pictures)))

    units = [member.unit for member in campaign.members]
    creatures = {
        u.hired: armoury.catalogues[campaign.rules].units[u.hired] for u in units if u.hired
    }
    worn = {campaign.stats(armoury, unit).picture for unit in units}
    worn |= {fate.stats.picture for report in campaign.reports for fate in report.fates}
    pictures = armoury.pictures | saved.pictures
    stored = _Stored(
        format=FORMAT,
        campaign=campaign,
        creatures=creatures,
        archetypes={
            u.made.archetype: armoury.archetypes[u.made.archetype] for u in units if u.made
        },
        gear={key: armoury.gear[key] for key in _gear_keys(campaign)},
        scenes=tuple(map(nested, saved.scenes)),
        thumbnails=archive.add({str(n): each for n, each in enumerate(saved.thumbnails)}),
        pictures=archive.add({key: each for key, each in pictures.items() if key in worn}),
        battle=nested(saved.battle) if saved.battle else None,
    )
    archive.battle = msgspec.json.encode(stored, enc_hook=fraction_text)
    write_archive(path, archive, _KIND, keep=keep)


def _gear_keys(campaign: Campaign) -> Iterator[str]:
    yield from campaign.baggage
    for member in campaign.members:
        yield from member.unit.made.gear if member.unit.made else ()
    for chapter in campaign.adventure.chapters:
        yield from chapter.items


def read_campaign(path: Path) -> SavedCampaign:
    """Its battles stay packed until they are needed."""
    archive = read_archive(path, _KIND)

    def nested(inner: _Battle) -> Archive:
        return Archive(bytes(inner.battle), archive.fetch({name: name for name in inner.pictures}))

    try:
        stored = _decode(path, archive.battle)
        members = (replace(m, unit=retyped(m.unit)) for m in stored.campaign.members)
        saved = SavedCampaign(
            campaign=stored.campaign.with_members(members),
            armoury=_armoury(stored),
            scenes=tuple(map(nested, stored.scenes)),
            thumbnails=tuple(archive.fetch(stored.thumbnails).values()),
            pictures=archive.fetch(stored.pictures),
            battle=nested(stored.battle) if stored.battle else None,
        )
        _check(saved)
    except KeyError as error:
        raise FileError(path, f"this campaign is damaged: it does not define {error}") from None
    except (ValueError, ZeroDivisionError, RecursionError, msgspec.MsgspecError) as error:
        raise FileError(path, f"this campaign is damaged: {error}") from None
    return saved


def _decode(path: Path, text: bytes) -> _Stored:
    text = migrated(path, text, FORMAT, MIGRATIONS)
    stored = msgspec.json.decode(text, type=_Stored, dec_hook=read_fraction)
    need_rule_set(path, stored.campaign.rules)
    return stored


def _armoury(stored: _Stored) -> Armoury:
    armoury, rules = load_armoury(), stored.campaign.rules
    catalogue = laid_over(armoury.catalogues[rules], stored.creatures)
    return replace(
        armoury,
        catalogues=armoury.catalogues | {rules: catalogue},
        archetypes=armoury.archetypes | stored.archetypes,
        gear=armoury.gear | stored.gear,
    )


def _check(saved: SavedCampaign) -> None:
    campaign, chapters = saved.campaign, saved.campaign.adventure.chapters
    if not 0 < len(chapters) == len(saved.scenes) == len(saved.thumbnails):
        raise ValueError("some of its battles are missing")
    endless = campaign.endless
    if endless and not endless.chosen < len(endless.roads) == len(chapters):
        raise ValueError("some of its roads are missing")
    if campaign.place + bool(saved.battle) > len(chapters):
        raise ValueError("it has gone past its last battle")
    if not all(chapter.deploy for chapter in chapters):
        raise ValueError("a battle has no place for the band")
    if unknown := set(_gear_keys(campaign)) - saved.armoury.gear.keys():
        raise KeyError(min(unknown))
    hired = {member.unit.hired for member in campaign.members if member.unit.hired}
    if unknown := hired - saved.armoury.catalogues[campaign.rules].units.keys():
        raise KeyError(min(unknown))
    for member in campaign.members:
        stats = campaign.stats(saved.armoury, member.unit)
        check_stats(stats.name, stats)
    # Works out every member, and so finds what any of them lacks.
    campaign.value(saved.armoury, UNIT_VALUE)
