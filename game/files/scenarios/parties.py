"""War bands: figures with no map, sides or places."""

from pathlib import Path
from typing import NamedTuple

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.errors import FileError
from game.files.scenarios.drafts import Draft, read_draft


class Party(NamedTuple):
    name: str
    members: list[StatBlock]
    pictures: dict[str, bytes]


def read_band_draft(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Draft:
    draft = read_draft(path, rules, house)
    if draft.map_path:
        raise FileError(path, "it is a scenario, not a war band: a war band has no map")
    return draft


def read_party(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Party:
    """Its stat blocks are for these rules, or else for those that the file names."""
    draft = read_band_draft(path, rules, house)
    members = [group.stats for group in draft.groups for _ in range(group.count)]
    return Party(draft.name, members, draft.pictures)
