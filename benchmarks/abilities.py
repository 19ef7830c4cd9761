"""How many of a book's special abilities the referee applies, and whether its creatures can fight.

A block counts if every entry of its Special Attacks, whatever follows an attack's damage, and every
Special Quality that changes harm taken, saves or being targeted, is applied in full. Spell lists
are left aside. A quality is taken to be a defence unless `NO_DEFENCE` names it. An ability that is
applied in part, or whose numbers were supposed, is not applied, and nor is any of a block that
cannot be read.
"""

import argparse
import re
import traceback
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from benchmarks.armies import SIDES, face_off
from benchmarks.maps import KINDS
from benchmarks.timing import print_table
from game.ai.trials.series import Series
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.scenario import Scenario
from game.battle.model.stats import StatBlock
from game.files.books.abilities.gathering import Gathered, gather
from game.files.books.abilities.reading import IN_PART, UNDESCRIBED
from game.files.books.entry import Creature, Entry
from game.files.books.reading import read_creatures
from game.files.units.armoury import bundled_armoury
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment import places_round
from game.warbands.band import stats_of

HEROES = ("fighter", "cleric")
HIGHEST_CHALLENGE = 10
SPELL_LISTS = re.compile(r"spells?|spell-? ?like abilit\w+|psionics")
NO_DEFENCE = re.compile(
    # Senses, and talk
    r"vision$(?<!around vision)|^blinds|sense$|scent|see in dark|true seeing|tracking|^find "
    r"|telepathy|tongues|^speak with|empathy"
    # Ways of moving, breathing and living, and other shapes
    r"|^jet|sprint|flight|glide|climb|walking$|teleport|plane shift|amphibious|aquatic|breath"
    r"|dependent|endurance|alternate form|change shape|stone shape|water$|^locate|imitation"
    # What bears only on its own deeds
    r"|single actions|light (?:sensitivity|blindness)|powerlessness|weapon$|lay on hands"
)
RULES: dict[str, Callable[[Gathered], object]] = {
    "Every special attack and defence": lambda one: (
        one.roles - {"quality"} or not NO_DEFENCE.search(one.name)
    ),
    "With every special quality": lambda one: True,
}


def left_over(entry: Entry, counts: Callable[[Gathered], object]) -> list[str]:
    short = {each["name"].removesuffix(IN_PART) for each in entry.keys.get("reminders", ())}
    short |= {f.about.casefold() for f in entry.findings if f.words.startswith(UNDESCRIBED)}
    return [
        one.name
        for one in gather(entry)
        if one.roles and counts(one) and not SPELL_LISTS.fullmatch(one.name)
        if one.name in short or one.name not in entry.applied
    ]


def report(entries: list[Entry], unread: int, most: int) -> None:
    total = len(entries) + unread
    for title, counts in RULES.items():
        left = [left_over(entry, counts) for entry in entries]
        print(f"{title}: {left.count([])} of {total} blocks, {left.count([]) / max(1, total):.1%}")
        commonest = Counter(name for names in left for name in names).most_common(most)
        print_table(("Left", "Blocks"), [(name, str(count)) for name, count in commonest])


def _against_heroes(stats: StatBlock, rules: str) -> Scenario:
    heroes = face_off(KINDS["open"](Grid("square", 24, 24), 1), 2, rules, 0, HEROES, True).setup
    state = replace(heroes, figures={key: heroes.figures[key] for key in (0, 1)})
    places = enumerate(places_round(state, stats, Cell(14, 12), 2), len(state.figures))
    foes = [Figure(key, stats, SIDES[1], at, stats.hp) for key, at in places]
    return Scenario(stats.name, state.with_figures(numbered(foes)))


def faults(creature: Creature) -> list[str]:
    """Of one battle under each rule set, two of it against the heroes."""
    found = []
    for rules in RULE_SETS:
        stats = stats_of(creature.unit, bundled_armoury(), rules, HouseRules())
        try:
            Series((_against_heroes(stats, rules),)).play(1)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            found.append(f"{rules}: {error!r} at {where.filename}:{where.lineno}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of .txt files")
    parser.add_argument("--most", type=int, default=12, help="how many of the commonest to list")
    parser.add_argument("--fight", action="store_true", help="also give each block two battles")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.txt"))
    found = [each for path in paths for each in read_creatures(path.read_text("utf-8-sig"))]
    creatures = [each for each in found if isinstance(each, Creature)]
    entries = [
        each.entry
        for each in creatures
        if Fraction(str(each.entry.keys.get("cr", 0))) <= HIGHEST_CHALLENGE
    ]
    print(f"{len(creatures)} blocks read and {len(found) - len(creatures)} not")
    report(entries, len(found) - len(creatures), options.most)
    if options.fight:
        lines = [f"{each.entry.name}, {fault}" for each in creatures for fault in faults(each)]
        print(*lines, f"{len(lines)} faults in {len(RULE_SETS) * len(creatures)} battles", sep="\n")


if __name__ == "__main__":
    main()
