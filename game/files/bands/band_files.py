"""Reading, writing and finding war bands."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.bands.armoury import bundled_armoury
from game.files.bands.units import unit_keys
from game.files.disk import files_in
from game.files.errors import FileError
from game.files.folders import bundled, user_folder
from game.files.opening import find
from game.files.scenarios.drafts import DEFAULT_RULES, Group
from game.files.scenarios.house_rules import house_rule_keys
from game.files.scenarios.parties import read_band_draft
from game.files.scenarios.rewriting import old_sections
from game.files.scenarios.tables import FORMAT
from game.files.scenarios.values import folded
from game.files.scenarios.writing import powers_for, write_keys
from game.warbands.band import Band, Unit


def bands_folder() -> Path:
    return user_folder() / "bands"


def bundled_bands() -> list[Path]:
    return bands_in(bundled("assets") / "bands")


def user_bands() -> list[Path]:
    return bands_in(bands_folder())


def bands_in(folder: Path) -> list[Path]:
    return files_in(folder, ".toml")


def find_band_or_file(name: str) -> Path:
    """What `find` finds, or else the user's or a bundled band of this name."""
    try:
        return find(name)
    except FileError:
        for path in (*user_bands(), *bundled_bands()):
            if folded(name) in (folded(path.stem), folded(path.name)):
                return path
        raise


def read_band(path: Path) -> Band:
    draft = read_band_draft(path)
    units = tuple(map(_unit, draft.groups))
    pictures = {unit.picture: draft.pictures[unit.picture] for unit in units if unit.picture}
    return Band(
        draft.name, units, draft.budget, draft.description, pictures, draft.rules, draft.house
    )


def _unit(group: Group) -> Unit:
    leader, commander, arrives = group.rank
    return replace(
        group.unit, count=group.count, leader=leader, commander=commander is True,
        serves=commander if isinstance(commander, str) else "", arrives=arrives,
    )  # fmt: skip


def _group_keys(unit: Unit) -> dict[str, Any]:
    keys = {
        "commander": unit.commander or unit.serves,
        "arrives": unit.arrives,
        "count": unit.count > 1 and unit.count,
    }
    return {key: value for key, value in keys.items() if value}


def write_band(path: Path, band: Band) -> None:
    """Over the old file, if there is one, so that its comments stay."""
    keys: dict[str, Any] = {"format": FORMAT, "name": band.name}
    keys |= {key: value for key in ("description", "budget") if (value := getattr(band, key))}
    if band.rules != DEFAULT_RULES:
        keys["rules"] = band.rules
    if house := house_rule_keys(band.house):
        keys["house_rules"] = [house]
    sheets = (sheet for unit in band.units for sheet in unit.typed.values())
    powers, keys["power"] = powers_for(path, sheets)
    keys["figure"] = [
        unit_keys(unit, bundled_armoury(), powers) | _group_keys(unit) for unit in band.units
    ]
    write_keys(path, old_sections(path), keys, band.pictures)
