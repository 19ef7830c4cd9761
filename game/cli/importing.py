"""`battlemat import`."""

import sys
from pathlib import Path

import typer

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack
from game.cli.terminal import BAD_FILE, complain, refuse_call, say, say_json
from game.files.band_files import band_content
from game.files.books.entry import Creature, Unreadable
from game.files.books.reading import LONGEST_TEXT, read_creatures
from game.files.decoding import text_of
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.names import tidy_name
from game.files.scenarios.drafts import MOST_FIGURES
from game.files.scenarios.original import Original
from game.files.toml.values import LONGEST_NAME
from game.files.units.armoury import bundled_armoury
from game.files.user_files import write_user_file
from game.rules.rule_sets import DEFAULT_RULES
from game.util.words import counted
from game.warbands.band import Band, stats_of

_MOST_BYTES = 4 * LONGEST_TEXT
_SAVES = ("fortitude", "reflex", "will")


def import_creatures(file: str, out: Path | None, as_json: bool) -> None:
    if out and out.suffix.lower() != ".toml":
        refuse_call(f"a war band is a .toml file, and {out} is not")
    path = Path("standard input" if file == "-" else file)
    found = read_creatures(text_of(path, _content(path, is_piped=file == "-")))
    if not found:
        raise FileError(path, "it has no stat block: each needs an AC, and hit dice or hit points")
    for each in found:
        if as_json:
            say_json(_facts(each))
        elif isinstance(each, Creature):
            _tell(each)
        if isinstance(each, Unreadable):
            complain(f"{path}: {each.name}: {each.error}")
    creatures = [each for each in found if isinstance(each, Creature)]
    if out and creatures:
        _write(out, creatures)
    if not as_json:
        written = f", and written to {out}" if out and creatures else ""
        say(f"{len(creatures)} of {counted(len(found), 'stat block')} read{written}", bold=True)
    if len(creatures) < len(found):
        raise typer.Exit(BAD_FILE)


def _content(path: Path, *, is_piped: bool) -> bytes:
    if not is_piped:
        return read_bytes(path, _MOST_BYTES)
    if len(content := sys.stdin.buffer.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise FileError(path, f"it is over the limit of {LONGEST_TEXT:,} characters")
    return content


def _write(out: Path, creatures: list[Creature]) -> None:
    units = tuple(creature.unit for creature in creatures)
    if (figures := sum(unit.count for unit in units)) > MOST_FIGURES:
        raise FileError(out, f"it would have {figures} figures, and the most is {MOST_FIGURES}")
    band = Band(tidy_name(out.stem)[:LONGEST_NAME], units)
    write_user_file(out, band_content(out, band, Original()))


def _facts(found: Creature | Unreadable) -> dict[str, object]:
    if isinstance(found, Unreadable):
        return {"name": found.name, "error": found.error}
    entry, keys = found.entry, found.entry.keys
    stats = stats_of(found.unit, bundled_armoury(), DEFAULT_RULES, HouseRules())
    is_rated = all(each[:2] != ("assumed", "Challenge") for each in entry.findings)
    return {
        "name": stats.name,
        "count": entry.count,
        "line": entry.lines.start,
        "layout": entry.layout,
        "hit_dice": stats.level,
        "hp": stats.hp,
        "ac": stats.ac,
        "speed": stats.speed,
        **{mode: getattr(stats, mode) or None for mode in ("fly", "swim", "climb", "burrow")},
        "size": stats.size,
        "cr": stats.cr if is_rated else None,
        "saves": {save: keys[save] for save in _SAVES} if _SAVES[0] in keys else None,
        "attacks": [_attack_facts(attack) for attack in stats.attacks],
        "applied": entry.applied,
        "reminders": [reminder.name for reminder in stats.reminders],
        "findings": [each._asdict() for each in entry.findings if each.kind != "understood"],
    }


def _attack_facts(attack: Attack) -> dict[str, object]:
    facts = {key: getattr(attack, key) for key in ("name", "bonus", "damage", "count", "range")}
    return facts | {"damage": str(attack.damage)}


def _tell(creature: Creature) -> None:
    entry = creature.entry
    say(f"{entry.name} ({entry.layout}, line {entry.lines.start})", bold=True)
    for kind, about, words, line in entry.findings:
        where = f", line {line}" if line else ""
        how = {"understood": "", "assumed": " (assumed)", "unread": f" (not read{where})"}
        say(f"  {about}{how[kind]}: {words}")
    reminders = [reminder["name"] for reminder in entry.keys.get("reminders", ())]
    for title, names in (("Applied", entry.applied), ("Reminders", reminders)):
        if names:
            say(f"  {title}: {'; '.join(names)}")
    say("")
