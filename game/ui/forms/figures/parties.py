"""Saving a side as a party, to bring into any scenario."""

from collections.abc import Mapping
from pathlib import Path

from game.battle.model.state import State
from game.files.band_files import parties_folder, write_party
from game.files.disk import make_folder
from game.files.folders import refuse_bundled
from game.files.names import file_title
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.screen import ScreenHost
from game.util.words import sentence


def folders_saved_to(app: ScreenHost) -> list[Path]:
    """Where a party or a band was last saved or opened, which the save dialogs offer next."""
    last = app.settings.values.last_folders
    return [Path(last[purpose]) for purpose in ("parties", "bands") if purpose in last]


def save_party(app: ScreenHost, state: State, side: str, pictures: Mapping[str, bytes]) -> None:
    """Everyone on the side who has not been removed, unwounded."""
    figures = state.figures.values()
    members = [f.stats for f in figures if f.side == side and f.status != "removed"]

    def write(path: Path) -> None:
        refuse_bundled(path)
        write_party(path, path.stem, members, pictures, state.rules)
        app.toast(f"Saved {path.stem}, a party of {len(members)}", "good")

    make_folder(parties_folder())
    browser = FileBrowser(
        "Save the party", write, suffixes=[".toml"],
        save_as=f"{file_title(sentence(side), 'Party')}.toml",
        folder=parties_folder(), purpose="parties",
    )  # fmt: skip
    app.push(browser)
