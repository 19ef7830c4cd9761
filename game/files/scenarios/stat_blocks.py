"""A stat block from a `[[figure]]` table, and back."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace

from game.battle.powers import Kind, Power
from game.battle.scenario import Catalogue
from game.battle.stats import CALLED_ATTACKS, Attack, Attribute, StatBlock
from game.files.errors import did_you_mean
from game.files.scenarios import values
from game.files.scenarios.emblems import EMBLEMS, emblem_for
from game.files.scenarios.powers import Powers, mention_of, read_powers, read_rider
from game.files.scenarios.tables import Table, listed, quoted
from game.files.scenarios.token_pictures import read_token_picture
from game.grid.footprints import Size

MOST_ATTACKS = 50
MOST_SEMI_PRIMES = 2

MONSTER_PRIMES: dict[str, tuple[Attribute, ...]] = {
    "physical": ("str", "dex", "con"),
    "mental": ("int", "wis", "cha"),
    "both": get_args(Attribute),
    "neither": (),
}


def _between(least: int, most: int) -> Callable[[object], int]:
    return partial(values.whole_number, least=least, most=most)


def _attributes(value: object) -> tuple[Attribute, ...]:
    return tuple(dict.fromkeys(map(values.attribute, listed(value))))


def _primes(value: object) -> tuple[Attribute, ...]:
    words = {word: (short,) for word, short in values.ATTRIBUTES.items()} | MONSTER_PRIMES
    named = (short for word in listed(value) for short in words[values.one_of(word, words)])
    return tuple(dict.fromkeys(named))


def _semi_primes(value: object) -> tuple[Attribute, ...]:
    if len(named := _attributes(value)) > MOST_SEMI_PRIMES:
        raise ValueError(f"name at most {MOST_SEMI_PRIMES}")
    return named


def _immunities(value: object) -> tuple[Kind, ...]:
    return tuple(dict.fromkeys(values.one_of(word, get_args(Kind)) for word in listed(value)))


_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "hp": values.hit_points,
    "ac": values.armour_class,
    "speed": values.feet,
    "initiative": values.bonus,
    "size": partial(values.one_of, words=get_args(Size)),
    "level": _between(0, 100),
    "cr": values.challenge_rating,
    "primes": _primes,
    "semi_primes": _semi_primes,
    "immune": _immunities,
    "points": _between(0, 1000),
    "wealth": values.gold,
    "emblem": lambda value: "" if value == "" else values.one_of(value, EMBLEMS),
}
_ATTACK_PARSERS: dict[str, Callable[[object], object]] = {
    "name": values.name,
    "bonus": values.bonus,
    "damage": values.dice,
    "range": values.weapon_range,
    "reach": values.reach,
    "thrown": values.yes_or_no,
    "count": _between(1, 20),
    "routine": lambda value: values.folded(values.text(value, values.LONGEST_NAME)),
    "called": values.yes_or_no,
}
STAT_KEYS = ("unit", *_PARSERS, "attacks", "powers", "abilities", "picture")


def read_stats(
    table: Table, catalogue: Catalogue, powers: Powers, pictures: dict[str, bytes]
) -> StatBlock:
    """Adds the figure's own token picture, if it has one, to `pictures`."""
    if "unit" in table:
        stats = _unit(table, catalogue)
    else:
        stats = StatBlock(table.need("name", values.name), 1, 0, CALLED_ATTACKS)
        if missing := next((key for key in ("hp", "ac") if key not in table), None):
            mend = "give it, or name a 'unit' from the bestiary"
            raise table.error(f"{stats.name} has no '{missing}': {mend}")
    given = _parsed(table, _PARSERS)
    if "cr" in given:
        given.setdefault("level", values.hit_dice(given["cr"]))
    # A grade that is given takes the attribute out of the unit's other grade.
    for grade, other in (("primes", "semi_primes"), ("semi_primes", "primes")):
        kept = tuple(each for each in getattr(stats, grade) if each not in given.get(other, ()))
        given.setdefault(grade, kept)
    if "attacks" in table:
        given["attacks"] = _attacks(table, powers)
    if "powers" in table:
        given["powers"] = read_powers(table, powers)
    if "picture" in table:
        given["picture"] = read_token_picture(table, pictures)
    stats = replace(stats, **given, abilities=stats.abilities | _abilities(table))
    if both := sorted(set(stats.primes) & set(stats.semi_primes)):
        raise table.error(f"'{both[0]}' is in both primes and semi_primes")
    if "unit" in table or "emblem" in table:
        return stats
    return replace(stats, emblem=emblem_for(stats))


def _parsed(table: Table, parsers: dict[str, Callable[[object], object]]) -> dict[str, Any]:
    return {key: table.need(key, parse) for key, parse in parsers.items() if key in table}


def _unit(table: Table, catalogue: Catalogue) -> StatBlock:
    typed = table.need("unit", values.name)
    if (key := values.folded(typed)) in catalogue.units:
        return catalogue.units[key]
    mend = did_you_mean(key, catalogue.units) or f": it has {', '.join(catalogue.units)}"
    raise table.error(f"the bestiary has no unit {quoted(typed)}{mend}")


def _abilities(figure: Table) -> dict[Attribute, int]:
    table = figure.table("abilities", values.ATTRIBUTES)
    scores: dict[Attribute, int] = {}
    for key in table.raw:
        if (attribute := values.ATTRIBUTES[key]) in scores:
            raise table.error(f"'{attribute}' is given twice")
        scores[attribute] = table.need(key, _between(1, 100))
    return scores


def _attacks(figure: Table, powers: Powers) -> tuple[Attack, ...]:
    tables = figure.tables("attacks", "attack", (*_ATTACK_PARSERS, "power"))
    if len(tables) > MOST_ATTACKS:
        raise figure.error(f"it has {len(tables)} attacks, and the most is {MOST_ATTACKS}")
    return tuple(_attack(table, powers) for table in tables)


def _attack(table: Table, powers: Powers) -> Attack:
    plain = Attack("attack", 0, table.need("damage", values.dice))
    attack = replace(plain, **_parsed(table, _ATTACK_PARSERS))
    if attack.thrown and not attack.is_ranged:
        raise table.error(f"the {attack.name} is thrown, so it needs a 'range'")
    return replace(attack, power=read_rider(table, powers)) if "power" in table else attack


def powers_of(stats: StatBlock) -> list[Power]:
    return [*stats.powers, *(attack.power for attack in stats.attacks if attack.power)]


def stat_keys(stats: StatBlock, catalogue: Catalogue, powers: Powers) -> dict[str, Any]:
    """The fewest keys that read back as this stat block, with `picture` still as its key."""
    blank = StatBlock("", 0, -1, CALLED_ATTACKS, emblem=emblem_for(stats))
    ways = [
        {"unit": key} | _changes(unit, stats, powers)
        for key, unit in catalogue.units.items()
        if (unit.name == stats.name or unit.attacks == stats.attacks)
        and unit.abilities.keys() <= stats.abilities.keys()
    ]
    ways.append(_changes(blank, stats, powers))
    return min((keys for keys in ways if None not in keys.values()), key=len)


def _changes(base: StatBlock, stats: StatBlock, powers: Powers) -> dict[str, Any]:
    before = asdict(base)
    changes = {key: value for key, value in asdict(stats).items() if value != before[key]}
    if stats.cr and "cr" in changes:
        changes["level"] = stats.level
        if stats.level == values.hit_dice(stats.cr):
            del changes["level"]
    if stats.is_monster and "primes" in changes:
        words = {primes: word for word, primes in MONSTER_PRIMES.items()}
        changes["primes"] = words.get(stats.primes, stats.primes)
    if changes.pop("attacks", None) is not None:
        changes["attacks"] = [_attack_keys(attack, powers) for attack in stats.attacks]
    if "powers" in changes:
        changes["powers"] = [mention_of(power, powers) for power in stats.powers]
    return {key: list(v) if isinstance(v, tuple) else v for key, v in changes.items()}


def _attack_keys(attack: Attack, powers: Powers) -> dict[str, Any]:
    usual = asdict(Attack(attack.name, attack.bonus, attack.damage))
    rest = {key: value for key, value in asdict(attack).items() if value != usual[key]}
    if attack.power:
        rest["power"] = mention_of(attack.power, powers)
    return {"name": attack.name, "bonus": attack.bonus, "damage": str(attack.damage)} | rest
