"""Reading, writing and finding war bands."""

from pathlib import Path

from msgspec.structs import asdict

from game.files.bands.armoury import load_armoury
from game.files.bands.recipes import read_recipe, recipe_keys, with_chosen_powers
from game.files.folders import bundled, user_folder
from game.files.scenarios import values
from game.files.scenarios.drafts import FILE_KEYS
from game.files.scenarios.map_names import files_in
from game.files.scenarios.rewriting import old_sections, rewrite
from game.files.scenarios.stat_blocks import _PARSERS, STAT_KEYS, _parsed, read_stats, stat_keys
from game.files.scenarios.tables import FORMAT, read_table
from game.warbands.armoury import RULES
from game.warbands.band import Band, Unit, stats_of


def bands_folder() -> Path:
    return user_folder() / "bands"


def bundled_bands() -> list[Path]:
    return _bands_in(bundled("assets") / "bands")


def user_bands() -> list[Path]:
    return _bands_in(bands_folder())


def _bands_in(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.suffix.lower() == ".toml"]


def read_band(path: Path) -> Band:
    file, armoury, units = read_table(path, (*FILE_KEYS, "budget")), load_armoury(), []
    pictures: dict[str, bytes] = {}
    keys = (*STAT_KEYS, "archetype", "gear", "count", "leader", "commander")
    for table in file.tables("figure", "figure", keys):
        given, made, hired, typed = _parsed(table, _PARSERS), None, "", {}
        if "archetype" in table:
            made = read_recipe(table, armoury, given)
            made = ("powers" in table and with_chosen_powers(table, armoury, made)) or made
        else:
            stats = read_stats(table, armoury.catalogues[RULES[0]], armoury.powers, pictures)
            hired = values.folded(table.raw.get("unit", ""))
            typed = {
                k: v for k, v in asdict(stats).items() if k in table and k not in ("name", "emblem")
            }
        units.append(
            Unit(
                given.get("name", ""),
                hired,
                made,
                table.get("count", lambda n: values.whole_number(n, 1, 2000), 1),
                given.get("emblem"),
                "",
                table.get("leader", values.yes_or_no, False),
                table.get("commander", values.yes_or_no, False),
                dict.fromkeys(RULES, typed) if typed else {},
            )
        )
    budget = file.get("budget", lambda n: values.whole_number(n, 1, 9999), None)
    name, description = (
        file.get("name", values.name, path.stem),
        file.get("description", values.text, ""),
    )
    return Band(name, tuple(units), budget, description, pictures)


def write_band(path: Path, band: Band) -> None:
    armoury, rows = load_armoury(), []
    for unit in band.units:
        stats = stats_of(unit, armoury, RULES[0], band.house)
        row = (
            {"name": stats.name} | recipe_keys(unit.made, armoury)
            if unit.made
            else stat_keys(stats, armoury.catalogues[RULES[0]], armoury.powers)
        )
        rows.append(row | {"count": unit.count, "leader": unit.leader, "commander": unit.commander})
    keys = {"format": FORMAT, "name": band.name, "description": band.description, "figure": rows}
    rewrite(path, old_sections(path), keys | ({"budget": band.budget} if band.budget else {}))
