"""What is kept of a skirmish before its battle begins: the set-up, and then the deployment."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from game.battle.engine.history import Battle
from game.battle.model.data import Data
from game.battle.model.state import State
from game.files.autosaves.documents import FORMAT, band_in, band_work, decoded_work, full_name
from game.files.autosaves.entries import About, Contents, Entry
from game.files.autosaves.journal import AutosaveDocument
from game.files.errors import FileError
from game.files.maps.game_map import MapArt
from game.files.migrations import need_rule_set
from game.files.save_checks import check_sketch
from game.files.saves import SavedBattle, Seat, Terms, check_seats
from game.files.settings import SkirmishSettings
from game.rules.rule_sets import rules_of
from game.warbands.band import Band


class Choices(NamedTuple):
    """A skirmish's set-up."""

    settings: SkirmishSettings
    bands: tuple[Band, ...]
    """Each side's, whole, since it may never have been saved."""
    is_first_fixed: bool


class _StoredChoices(Data, forbid_unknown_fields=False):
    """Beside these are the keys of each band's own document, each after the band's number."""

    format: int
    settings: SkirmishSettings
    is_first_fixed: bool


def choices_work(name: str, choices: Choices) -> AutosaveDocument:
    values = asdict(_StoredChoices(FORMAT, choices.settings, choices.is_first_fixed))
    pictures: dict[str, Mapping[str, bytes]] = {}
    for number, band in enumerate(choices.bands):
        work = band_work(band, None)
        values |= {f"{number} {key}": value for key, value in work.values.items()}
        pictures |= {f"{number} {key}": group for key, group in work.pictures.items()}
    return AutosaveDocument(About(name, "Setting up a skirmish"), values, pictures)


def choices_in(contents: Contents) -> Choices:
    """Raises FileError."""
    whole = contents.whole
    stored, _ = decoded_work(
        dataclasses.replace(contents, whole=Entry(values=whole.values)), _StoredChoices
    )

    def band(start: str) -> Band:
        own = Entry(
            values={
                k.removeprefix(start): v for k, v in whole.values.items() if k.startswith(start)
            },
            pictures={
                k.removeprefix(start): v for k, v in whole.pictures.items() if k.startswith(start)
            },
        )
        return band_in(dataclasses.replace(contents, whole=own))

    bands = tuple(band(f"{number} ") for number in range(len(stored.settings.sides)))
    return Choices(stored.settings, bands, stored.is_first_fixed)


class _StoredDeployment(Data):
    format: int
    state: State
    waiting: tuple[str, ...]
    seats: dict[str, Seat]
    terms: Terms | None
    art: MapArt
    map_pictures: dict[str, str]
    token_pictures: dict[str, str]


def deployment_work(
    saved: SavedBattle, state: State, waiting: list[str], campaign: Path | None, set_up: str
) -> AutosaveDocument:
    """`waiting` has the sides that have yet to finish, and `set_up` names the set-up's autosave."""
    values = {
        "format": FORMAT, "state": state, "waiting": tuple(waiting), "seats": dict(saved.seats),
        "terms": saved.terms, "art": saved.art,
    }  # fmt: skip
    pictures = {"map_pictures": saved.art.pictures, "token_pictures": saved.pictures}
    return AutosaveDocument(
        About(saved.name, "Deploying", full_name(campaign), set_up), values, pictures
    )


def deployment_in(contents: Contents) -> tuple[SavedBattle, list[str]]:
    """With the sides that have yet to finish. Raises FileError."""
    stored, archive = decoded_work(contents, _StoredDeployment)
    state = stored.state
    need_rule_set(contents.path, state.rules)
    try:
        check_sketch(state)
        check_seats(stored.seats)
        if not set(stored.waiting) <= stored.seats.keys() <= {side.name for side in state.sides}:
            raise ValueError("an unknown side is deploying")
        art = replace(stored.art, pictures=archive.fetch(stored.map_pictures))
        tokens = archive.fetch(stored.token_pictures)
    except ValueError as error:
        raise FileError(contents.path, f"this autosave is damaged: {error}") from None
    battle = Battle(rules_of(state), state)
    saved = SavedBattle(contents.about.name, battle, art, tokens, stored.seats, terms=stored.terms)
    return saved, list(stored.waiting)
