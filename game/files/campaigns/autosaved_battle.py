"""A campaign's battle, which goes on in an autosave from where the campaign's file has it."""

import contextlib
from collections.abc import Iterator

from game.battle.engine.history import Battle
from game.files.autosaves.battles import autosaves_of, battle_in, is_within
from game.files.autosaves.entries import Contents, read_journal
from game.files.autosaves.store import Autosave, all_autosaves, interrupted
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.saves import SavedBattle


def latest_battle(store: CampaignStore, filed: SavedBattle) -> tuple[SavedBattle, Autosave | None]:
    """The furthest that the battle in the file has got, and the autosave that held it.

    Raises FileError if it is being played.
    """
    for autosave, contents in _of_campaigns():
        if contents.about.builds_on == store.battle_key:
            if autosave.is_in_use():
                raise FileError(store.path, "its battle is being played in another window")
            try:
                return battle_in(contents), autosave
            except FileError as error:
                filed.warnings += (f"{error}. This is the battle as the campaign last saved it.",)
    if not filed.warnings and (lost := _lost_since(store)):
        filed.warnings += (
            f"{lost}. If it was this battle's, the latest moves are lost: "
            "this is the battle as the campaign last saved it.",
        )
    return filed, None


def _lost_since(store: CampaignStore) -> FileError | None:
    """What is wrong with a journal that is later than the file, and too damaged to say whose."""
    for autosave in interrupted():
        if autosave.kind == "campaign" and autosave.changed_at >= store.changed_at:
            try:
                read_journal(autosave.path)
            except FileError as error:
                return error
    return None


def forget_battle(store: CampaignStore, battle: Battle) -> None:
    """Deletes the autosaves whose play is all in this battle, which the campaign has stored."""
    for autosave, contents in autosaves_of(store.path):
        if is_within(contents, battle):
            with contextlib.suppress(FileError):
                autosave.delete()


def _of_campaigns() -> Iterator[tuple[Autosave, Contents]]:
    for autosave in all_autosaves():
        if autosave.kind == "campaign":
            try:
                contents = read_journal(autosave.path)
            except FileError:
                continue  # It could be any campaign's.
            yield autosave, contents
