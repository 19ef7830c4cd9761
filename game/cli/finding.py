"""The file that a command is to work on."""

from pathlib import Path

from game.files.band_files import find_band_or_file
from game.files.campaigns.adventures import is_adventure
from game.files.campaigns.campaign_files import is_campaign
from game.files.errors import FileError
from game.files.opening import SCENARIO_SUFFIX
from game.files.scenarios.drafts import Draft, read_draft


def find_subject(name: str) -> Path:
    """An adventure is refused here, before it can be misread as a faulty scenario."""
    path = find_band_or_file(name)
    if is_campaign(path) or is_adventure(path):
        raise FileError(path, "it holds many battles, so only 'check' and the window take it")
    return path


def band_in(path: Path) -> Draft | None:
    """A war band or a party is a scenario with no map. Raises FileError."""
    draft = read_draft(path) if path.suffix.lower() == SCENARIO_SUFFIX else None
    return draft if draft and draft.map_path is None else None
