"""Saving a side as a party, to bring into any scenario."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.files.disk import make_folder
from game.files.names import file_title
from game.files.scenarios.writing import write_party
from game.ui.battle.words import sentence
from game.ui.figures.picker import parties_folder
from game.ui.kit.file_browser import FileBrowser

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def save_party(screen: "BattleScreen", side: str) -> None:
    """Everyone on the side who has not been removed, unwounded."""
    match = screen.match
    figures = match.state.figures.values()
    members = [f.stats for f in figures if f.side == side and f.status != "removed"]

    def write(path: Path) -> None:
        write_party(path, path.stem, members, match.saved.pictures)
        screen.app.toast(f"Saved {path.stem}, a party of {len(members)}")

    make_folder(parties_folder())
    name = file_title(sentence(side), "Party")
    screen.app.push(
        FileBrowser(
            "Save the party", write, suffixes=[".toml"], save_as=f"{name}.toml",
            folder=parties_folder(), purpose="parties",
        )
    )  # fmt: skip
