"""From a stat block back to a unit, which has numbers for every rule set."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.units.armoury import bundled_armoury
from game.files.units.bestiary_text import OWN_PREFIX
from game.files.units.in_json import retyped
from game.files.units.unit_tables import counts_under, stats_in_file
from game.rules.traits.nature.morale import Morale
from game.warbands.armoury import RULES, Armoury
from game.warbands.band import BLANK, LOOKS, Unit, stats_of

_USUAL = HouseRules()


def unit_of(stats: StatBlock, armoury: Armoury, rules: str) -> Unit:
    """The unit that it was worked out from, with whatever has been changed since typed over.

    `rules` are those that it is used under.
    """
    try:
        unit, rules, house = _origin(stats)
        return _changed_to(stats, retyped(unit), armoury, rules, house or _USUAL)
    except (msgspec.MsgspecError, KeyError, ValueError):
        # It was typed in, or its creature has left the bestiary.
        pass
    units = armoury.catalogues[rules].units
    alike = [
        _changed_to(stats, Unit(hired=key), armoury, rules, _USUAL)
        for key in units
        if not key.startswith(OWN_PREFIX)
        and (units[key].name == stats.name or units[key].attacks == stats.attacks)
    ]
    whole = typed_whole(dict.fromkeys(RULES, stats))
    return min([*alike, whole], key=lambda unit: len(unit.typed.get(rules, ())))


def _origin(stats: StatBlock) -> tuple[Unit, str, HouseRules | None]:
    return msgspec.json.decode(stats.origin.json, type=tuple[Unit, str, HouseRules | None])


def on_the_players_side(stats: StatBlock) -> StatBlock:
    """A humanoid of the user's own is a character there, though it was pasted with a CR.

    So it shares the experience, is tended when it falls, and leaves running away to its player.
    """
    if stats.type != "humanoid" or not stats.is_monster:
        return stats
    with suppress(msgspec.MsgspecError):
        if _origin(stats)[0].hired in bundled_armoury().catalogues[RULES[0]].units:
            return stats
    traits = {key: entry for key, entry in stats.traits.items() if key != Morale.key}
    return replace(stats, cr=None, traits=traits)


def converted(
    stats: StatBlock, armoury: Armoury, old: str, new: str, house: HouseRules
) -> StatBlock:
    """The same figure's numbers under other rules."""
    return stats_in_file(unit_of(stats, armoury, old), armoury, new, house)


def self_contained(unit: Unit, armoury: Armoury) -> Unit:
    """One from the user's own bestiary is written out in full, to mean the same on any machine."""
    here, shipped = (each.catalogues for each in (armoury, bundled_armoury()))
    if all(here[r].units.get(unit.hired) == shipped[r].units.get(unit.hired) for r in RULES):
        return unit
    whole = typed_whole({rules: stats_of(unit, armoury, rules, _USUAL) for rules in RULES})
    return replace(
        unit, hired="", name=whole.name, emblem=whole.emblem, picture=whole.picture,
        crop=whole.crop, typed=whole.typed,
    )  # fmt: skip


def _changed_to(
    stats: StatBlock, unit: Unit, armoury: Armoury, rules: str, house: HouseRules
) -> Unit:
    """A change counts under every rule set, except where the unit has a number typed for each."""
    plain = stats_of(unit, armoury, rules, house)
    changes = _changes(plain, replace(stats, custom=plain.custom))
    looks = {key: changes.pop(key) for key in LOOKS if key in changes}
    if "traits" in changes:
        bare = stats_of(replace(unit, typed={}), armoury, rules, house)
        changes["traits"] = trait_changes(bare, stats) or None
    own, sheets = unit.typed.get(rules, {}), {}
    for each in RULES:
        sheet = unit.typed.get(each, {})
        shared = {k: v for k, v in changes.items() if k not in sheet or sheet[k] == own.get(k)}
        sheets[each] = {**sheet, **_counting(each, shared)}
    said = {r: {k: v for k, v in sheet.items() if v is not None} for r, sheet in sheets.items()}
    unit = replace(unit, typed={r: sheet for r, sheet in said.items() if sheet}, **looks)
    blocks = {each: stats_of(unit, armoury, each, house) for each in RULES}
    if blocks[rules] == replace(stats, custom=plain.custom):
        return unit
    # Typing over cannot take a value away, such as a creature's challenge rating.
    gone = {key: value for key, value in changes.items() if value is None or key == "abilities"}
    gone |= {"traits": stats.traits} if "traits" in changes else {}
    return typed_whole({r: replace(b, **gone, **looks) for r, b in blocks.items()} | {rules: stats})


def trait_changes(base: StatBlock, stats: StatBlock) -> dict[str, str]:
    """What to type over one's traits to give the other's. An empty text takes a trait away."""
    wanted = dict.fromkeys(base.traits, "") | stats.traits
    return {key: text for key, text in wanted.items() if text != base.traits.get(key)}


def typed_whole(blocks: Mapping[str, StatBlock]) -> Unit:
    """A unit that depends on no other, from its stat block under each rule set."""
    first, typed = blocks[RULES[0]], {}
    for rules, stats in blocks.items():
        sheet = {"hp": stats.hp, "ac": stats.ac} | _changes(BLANK, stats)
        typed[rules] = _counting(rules, {k: v for k, v in sheet.items() if k not in LOOKS})
    crop = None if first.crop == BLANK.crop else first.crop
    return Unit(
        first.name, emblem=first.emblem, picture=first.picture, typed=dict(typed), crop=crop
    )


def _changes(base: StatBlock, stats: StatBlock) -> dict[str, Any]:
    before = asdict(base)
    changes = {key: value for key, value in asdict(stats).items() if value != before[key]}
    if stats.cr and "cr" in changes:
        # A file's challenge rating sets the level too, unless one is given.
        changes["level"] = stats.level
    if changes.pop("d20", None) and stats.d20:
        old = asdict(base.d20) if base.d20 else {}
        changes |= {key: v for key, v in asdict(stats.d20).items() if v != old.get(key)}
    return changes


def _counting(rules: str, sheet: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in sheet.items() if counts_under(rules, key)}
