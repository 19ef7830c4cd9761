"""A campaign that is open. Every change is on disk before it counts."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Refused
from game.battle.model.levels import DEFAULT_LEVEL
from game.files.campaigns.adventures import OpenAdventure
from game.files.campaigns.campaign_files import (
    CAMPAIGN_SUFFIX,
    SavedCampaign,
    campaigns_folder,
    read_campaign,
    write_campaign,
)
from game.files.campaigns.dungeons import without_dead_ends
from game.files.campaigns.roads import with_new_roads
from game.files.disk import changed_at, make_folder
from game.files.errors import FileError
from game.files.maps.game_map import picture_key
from game.files.names import unused
from game.files.save_archive import Archive
from game.files.saves import SavedBattle, Seat, packed, unpacked
from game.files.units.armoury import load_armoury
from game.files.user_files import fingerprint, has_changed
from game.warbands.armoury import Armoury
from game.warbands.band import Band
from game.warbands.campaigns.battles import march, settle
from game.warbands.campaigns.campaign import Campaign, new_campaign, set_off
from game.warbands.campaigns.endless import LONG_ROAD, take_the_road


class CampaignStore:
    """An open campaign and its file. After a FileError from any method, nothing has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.as_read, self.changed_at = fingerprint(path), changed_at(path)
        self.saved = read_campaign(path)

    @classmethod
    def found(
        cls, stem: str, band: Band, opened: OpenAdventure, thumbnails: Sequence[bytes]
    ) -> "CampaignStore":
        """A new campaign, in a file that is named `stem` or something like it."""
        armoury, rules = load_armoury(), opened.stages[0].saved.battle.state.rules
        campaign = new_campaign(band, opened.adventure, armoury, rules)
        saved = SavedCampaign(campaign, armoury, _scenes(opened), tuple(thumbnails), band.pictures)
        return cls._in_a_new_file(stem, saved)

    @classmethod
    def found_endless(cls, stem: str, band: Band, rules: str, seed: int) -> "CampaignStore":
        """Raises Refused if no map has room for the band."""
        armoury = load_armoury()
        campaign = take_the_road(new_campaign(band, LONG_ROAD, armoury, rules), armoury, seed)
        saved = with_new_roads(SavedCampaign(campaign, armoury, (), (), band.pictures))
        return cls._in_a_new_file(stem, saved)

    @classmethod
    def _in_a_new_file(cls, stem: str, saved: SavedCampaign) -> "CampaignStore":
        make_folder(folder := campaigns_folder())
        write_campaign(path := unused(folder / f"{stem}{CAMPAIGN_SUFFIX}"), saved)
        return cls(path)

    @property
    def campaign(self) -> Campaign:
        return self.saved.campaign

    @property
    def armoury(self) -> Armoury:
        return self.saved.armoury

    @property
    def is_fighting(self) -> bool:
        return self.saved.battle is not None

    @property
    def battle_key(self) -> str:
        """Tells the battle in the file from any other, and from itself at any other moment."""
        return _key(self.saved.battle.battle) if self.saved.battle else ""

    def change(self, campaign: Campaign) -> None:
        """Something that was done in camp."""
        self._need_peace()
        self._write(dataclasses.replace(self.saved, campaign=campaign), keep=False)

    def set_off(self, opened: OpenAdventure, thumbnails: Sequence[bytes]) -> None:
        self._need_peace()
        campaign = set_off(self.campaign, self.armoury, opened.adventure)
        scenes, pictures = _scenes(opened), self.saved.pictures
        self._write(SavedCampaign(campaign, self.armoury, scenes, tuple(thumbnails), pictures))

    def take_the_road(self, seed: int) -> None:
        """The band begins an endless campaign. Raises Refused if no map has room for it."""
        self._need_peace()
        campaign = take_the_road(self.campaign, self.armoury, seed)
        self._write(with_new_roads(dataclasses.replace(self.saved, campaign=campaign)))

    def battle(self, seed: int, level: str = DEFAULT_LEVEL) -> SavedBattle:
        """The one in progress, or else the next, with these dice and enemy. Raises Refused."""
        campaign = self.campaign
        if self.saved.battle:
            return self._resumed(self.saved.battle)
        assert campaign.chapter
        scene = unpacked(self.path, self.saved.scenes[campaign.place])
        # A campaign of one map to a battle may have stairs that it has no map for.
        state = without_dead_ends(scene.battle.state, scene.battle.state)
        first = replace(march(campaign, self.armoury, state), seed=seed)
        maps = first, *first.elsewhere
        worn = {figure.stats.picture for each in maps for figure in each.figures.values()}
        known = self.armoury.pictures | self.saved.pictures | scene.pictures
        enemy = Seat(None if campaign.gm else level)
        return SavedBattle(
            campaign.chapter.name,
            Battle(scene.battle.rules, first),
            scene.art,
            {key: picture for key, picture in known.items() if key in worn},
            {side.name: enemy for each in maps for side in each.sides}
            | {first.sides[0].name: Seat()},
            campaign.gm,
            later_art=scene.later_art,
            later_pictures=scene.later_pictures,
        )

    def _resumed(self, archive: Archive) -> SavedBattle:
        saved = unpacked(self.path, archive)
        if len(saved.battle.states[0].figures) < len(self.campaign.members):
            raise FileError(self.path, "this campaign is damaged: its battle is another band's")
        return saved

    def keep(self, battle: SavedBattle, *, over_changes: bool = False) -> None:
        """With `over_changes`, the user has agreed to replace what another window has written."""
        saved = dataclasses.replace(self.saved, battle=packed(battle))
        if over_changes and has_changed(self.path, self.as_read):
            self._store(self.path, saved, keep=True)
        else:
            self._write(saved, keep=False)

    def keep_in_a_copy(self, battle: SavedBattle) -> None:
        """From here on it is a campaign of its own, in a new file."""
        saved = dataclasses.replace(self.saved, battle=packed(battle))
        self._store(unused(self.path), saved, keep=True)

    def settle(self, battle: Battle) -> None:
        """Brings the band home from the battle that is kept, which cannot then count again."""
        if not self.is_fighting:
            raise FileError(self.path, "this battle has already been counted")
        campaign = settle(self.campaign, self.armoury, battle.states[0], battle.state)
        saved = dataclasses.replace(self.saved, campaign=campaign, battle=None)
        if campaign.endless and campaign.chapter:
            # If no new map has room for the band, the last fork is offered again.
            with suppress(Refused):
                saved = with_new_roads(saved)
        self._write(saved)

    def _need_peace(self) -> None:
        if self.is_fighting:
            raise FileError(self.path, "the band is in a battle, which must be finished first")

    def need_unchanged(self) -> None:
        if has_changed(self.path, self.as_read):
            problem = "it has been played in another window: leave it here and open it again"
            raise FileError(self.path, problem)

    def _write(self, saved: SavedCampaign, *, keep: bool = True) -> None:
        """An earlier version is kept when a battle or an adventure ends, not as play goes on."""
        self.need_unchanged()
        self._store(self.path, saved, keep=keep)

    def _store(self, path: Path, saved: SavedCampaign, *, keep: bool) -> None:
        write_campaign(path, saved, keep=keep)
        self.path, self.saved = path, saved
        self.as_read, self.changed_at = fingerprint(path), changed_at(path)


_key = lru_cache(maxsize=1)(picture_key)


def _scenes(opened: OpenAdventure) -> tuple[Archive, ...]:
    return tuple(packed(stage.saved) for stage in opened.stages)
