"""War bands: figures with no map, sides or places."""

from pathlib import Path
from typing import NamedTuple

from game.battle.stats import StatBlock
from game.files.errors import FileError
from game.files.scenarios.drafts import read_draft


class Party(NamedTuple):
    name: str
    members: list[StatBlock]
    pictures: dict[str, bytes]


def read_party(path: Path) -> Party:
    draft = read_draft(path)
    if draft.map_path:
        raise FileError(path, "it is a scenario, not a war band: a war band has no map")
    members = [group.stats for group in draft.groups for _ in range(group.count)]
    return Party(draft.name, members, draft.pictures)
