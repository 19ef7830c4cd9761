"""The file that a command is to work on."""

from pathlib import Path

from game.files.band_files import find_band_or_file
from game.files.campaigns.adventures import is_adventure
from game.files.campaigns.campaign_files import is_campaign
from game.files.errors import FileError


def find_subject(name: str) -> Path:
    """An adventure is refused here, before it can be misread as a faulty scenario."""
    path = find_band_or_file(name)
    if is_campaign(path) or is_adventure(path):
        raise FileError(path, "it holds many battles, so only 'check' and the window take it")
    return path
