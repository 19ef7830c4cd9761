"""A campaign that is open. Every change is on disk before it counts."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.battle.history import Battle
from game.battle.levels import DEFAULT_LEVEL
from game.files.bands.armoury import load_armoury
from game.files.campaigns.adventures import OpenAdventure
from game.files.campaigns.campaign_files import (
    CAMPAIGN_SUFFIX,
    SavedCampaign,
    campaigns_folder,
    read_campaign,
    write_campaign,
)
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.maps.game_map import picture_key
from game.files.save_archive import Archive
from game.files.saves import SavedBattle, Seat, packed, unpacked
from game.warbands.armoury import Armoury
from game.warbands.band import Band
from game.warbands.campaigns.aftermath import settle
from game.warbands.campaigns.campaign import Campaign, new_campaign, set_off
from game.warbands.campaigns.marching import march


class Keeper:
    """Whatever reads or writes here raises FileError, and then nothing has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp(path)
        self.saved = read_campaign(path)

    @classmethod
    def found(
        cls, stem: str, band: Band, opened: OpenAdventure, thumbnails: Sequence[bytes]
    ) -> "Keeper":
        """A new campaign, in a file that is named `stem` or something like it."""
        armoury, rules = load_armoury(), opened.stages[0].saved.battle.state.rules
        campaign = new_campaign(band, opened.adventure, armoury, rules)
        make_folder(folder := campaigns_folder())
        names = (f"{stem}{f'-{n}' * (n > 1)}{CAMPAIGN_SUFFIX}" for n in count(1))
        path = next(folder / name for name in names if _stamp(folder / name) is None)
        saved = SavedCampaign(campaign, armoury, _scenes(opened), tuple(thumbnails), band.pictures)
        write_campaign(path, saved)
        return cls(path)

    @property
    def campaign(self) -> Campaign:
        return self.saved.campaign

    @property
    def armoury(self) -> Armoury:
        return self.saved.armoury

    @property
    def changed_at(self) -> float:
        return self._stamp[0] / 1e9 if self._stamp else 0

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
        self._write(dataclasses.replace(self.saved, campaign=campaign))

    def set_off(self, opened: OpenAdventure, thumbnails: Sequence[bytes]) -> None:
        self._need_peace()
        campaign = set_off(self.campaign, self.armoury, opened.adventure)
        scenes, pictures = _scenes(opened), self.saved.pictures
        self._write(SavedCampaign(campaign, self.armoury, scenes, tuple(thumbnails), pictures))

    def battle(self, seed: int, level: str = DEFAULT_LEVEL) -> SavedBattle:
        """The one in progress, or else the next, with these dice and enemy. Raises Refused."""
        campaign = self.campaign
        if self.saved.battle:
            return self._resumed(self.saved.battle)
        assert campaign.chapter
        scene = unpacked(self.path, self.saved.scenes[len(campaign.results)])
        first = replace(march(campaign, self.armoury, scene.battle.state), seed=seed)
        worn = {figure.stats.picture for figure in first.figures.values()}
        known = self.armoury.pictures | self.saved.pictures | scene.pictures
        enemy = Seat(None if campaign.gm else level)
        return SavedBattle(
            campaign.chapter.name,
            Battle(scene.battle.rules, first),
            scene.art,
            {key: picture for key, picture in known.items() if key in worn},
            {side.name: enemy if index else Seat() for index, side in enumerate(first.sides)},
            campaign.gm,
        )

    def _resumed(self, archive: Archive) -> SavedBattle:
        saved = unpacked(self.path, archive)
        if len(saved.battle.states[0].figures) < len(self.campaign.members):
            raise FileError(self.path, "this campaign is damaged: its battle is another band's")
        return saved

    def keep(self, battle: SavedBattle) -> None:
        self._write(dataclasses.replace(self.saved, battle=packed(battle)))

    def settle(self, battle: Battle) -> None:
        """Brings the band home from the battle that is kept, which cannot then count again."""
        if not self.is_fighting:
            raise FileError(self.path, "this battle has already been counted")
        campaign = settle(self.campaign, self.armoury, battle.states[0], battle.state)
        self._write(dataclasses.replace(self.saved, campaign=campaign, battle=None))

    def _need_peace(self) -> None:
        if self.is_fighting:
            raise FileError(self.path, "the band is in a battle, which must be finished first")

    def _write(self, saved: SavedCampaign) -> None:
        if _stamp(self.path) not in (self._stamp, None):
            problem = "it has been played in another window: leave it here and open it again"
            raise FileError(self.path, problem)
        write_campaign(self.path, saved)
        self.saved, self._stamp = saved, _stamp(self.path)


_key = lru_cache(maxsize=1)(picture_key)


def _scenes(opened: OpenAdventure) -> tuple[Archive, ...]:
    return tuple(packed(stage.saved) for stage in opened.stages)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        about = path.stat()
    except (OSError, ValueError):
        return None
    return about.st_mtime_ns, about.st_size
