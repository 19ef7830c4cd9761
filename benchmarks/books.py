"""Checks the importer against books: `python -m benchmarks.books FOLDER_OR_FILE... [--pdf]`.

It finds and reads the blocks by itself, sharing no code with `game.files.books`, and relies on the
tabs and separators of a clean copy. What it expects is set against the stat block that d20 plays.
With --pdf, the importer is given the text as a PDF would break it.
"""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.books.entry import Creature, Unreadable
from game.files.books.reading import read_creatures
from game.files.units.armoury import bundled_armoury
from game.rules.d20.full_attack import routine_of, times_a_round
from game.warbands.band import stats_of

Facts = dict[str, Any]
Stroke = tuple[int, str, bool]
"""A bonus, damage, and whether it is ranged."""

MODES = ("fly", "swim", "climb", "burrow")
AGE = r"(?i)((?:great )?wyrm(?:ling)?|(?:very )?(?:young|old)|\w* ?adult|juvenile|ancient)\t"
PAGE_LINES = 47


def numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"-?\d+", text)]


def speeds(text: str) -> Facts:
    text = text.split("; base")[0].lower()
    others = {mode: re.search(rf"{mode} (\d+)", text) for mode in MODES}
    land = {"speed": numbers(text)[0] if text[0].isdigit() else 0}
    return land | {mode: int(found[1]) if found else 0 for mode, found in others.items()}


def strokes(text: str) -> list[list[Stroke]]:
    """Every roll to hit, in each routine of an SRD line of attacks."""
    routines: list[list[Stroke]] = [[]]
    text = re.sub(r"\+ (?=\d)", "+", text).replace("melee, (", "melee (")
    how = r"(?:(melee|ranged)[a-z* ]*?|(?=\(\d))"
    clause = rf"(.*?)((?:[+-]\d+/?)+)\*? ?{how}(?:\((.*?)\)|$|(?= or | and ))"
    rolled = list(re.finditer(clause, text))
    for lead, bonuses, how, damage in (found.groups("") for found in rolled):
        if re.match(r"\W*or ", lead) and routines[-1]:
            routines.append([])
        lead = re.sub(r"1d(\d)", lambda die: str((int(die[1]) + 1) // 2), lead.replace("+", "plus"))
        count = re.match(r"\W*(?:and |or )?(\d+) ", lead)
        dice = re.match(r"\d+(d\d+)?([+-]\d+)?(?![d\d]| (Str|Dex|Con|Int|Wis|Cha))", damage)
        first, *later = numbers(bonuses)
        for bonus in [first] * (int(count[1]) if count else 1) + later:
            routines[-1].append((bonus, dice[0] if dice else "0", how == "ranged"))
    if not rolled and (dice := re.search(r"\((\d+d\d+)", text)):
        routines[-1].append((0, dice[1], False))
    return [sorted(routine) for routine in routines if routine]


def srd_tables(lines: list[str]) -> Iterator[tuple[int, Facts]]:
    for at, line in enumerate(lines):
        if not re.match(r"Hit Dice.*hp\)", line):
            continue
        table = "\n".join(lines[at : lines.index("", at)])
        table = re.sub(r"\n(?=[a-z(])", " ", table)
        rows = {row.split("\t")[0].strip(": "): row.split("\t")[1:] for row in table.split("\n")}
        for nth, dice in enumerate(filter(None, rows["Hit Dice"])):
            cell = {label: cells[nth].strip() for label, cells in rows.items() if len(cells) > nth}
            rating = cell["Challenge Rating"].replace("½", "1/2").replace("¼", "1/4")
            saves = re.sub(r"\(.*?\)", "", cell["Saves"]).replace("—", "0")
            yield at, speeds(cell["Speed"]) | {
                "hp": numbers(dice)[-1],
                "ac": numbers(cell.get("Armor Class") or cell["AC"])[0],
                "saves": numbers(saves)[:3],
                "cr": re.split(r"[^\d/]", rating)[0],
                "routines": strokes(cell["Full Attack"]),
                "single": strokes(cell.get("Attack", "")),
            }  # fmt: skip


def dragons(lines: list[str]) -> Iterator[tuple[int, Facts]]:
    for at, line in enumerate(lines):
        if line.startswith("Challenge Rating"):
            ratings = dict(re.findall(r"[:;,] ([a-z ]+) (\d+)", line.lower()))
        if age := re.match(AGE + r"[A-Z]\t", line):
            row = line.split("\t")
            other = next(each for each in lines[at + 1 :] if each.startswith(age[0][:-2])).split(
                "\t"
            )
            yield at, speeds(other[1]) | {
                "hp": numbers(row[2])[-1],
                "ac": numbers(other[3])[0],
                "saves": numbers(" ".join(row[11:14])),
                "cr": ratings[age[1].lower()],
                "bonus": int(row[10]),
            }  # fmt: skip


def basic_fantasy(lines: list[str]) -> Iterator[tuple[int, Facts]]:
    for at, line in enumerate(lines):
        if not line.startswith("Hit Dice: ") or not lines[at - 1].startswith("Armor Class: "):
            continue
        rows = dict(each.split(": ", 1) for each in lines[at - 1 : at + 4])
        ac, dice, move = rows["Armor Class"], rows["Hit Dice"], rows["Movement"]
        attacks, damage = rows.get("No. of Attacks", ""), rows["Damage"]
        is_slight = "/" in dice or dice.lower().startswith(("1 hit point", "1d", "1 hp"))
        level = 1 if is_slight else numbers(dice)[0]
        printed = re.search(r"\(\+(\d+)\)", dice)
        yield at, speeds(move) | ({"ac": numbers(ac)[0]} if ac[0].isdigit() else {}) | {
            "level": level,
            "bonuses": int(printed[1]) if printed else 0 if is_slight else level,
            "listed": (attacks.lower(), damage.lower()),
        }  # fmt: skip


def modules(lines: list[str]) -> Iterator[tuple[int, Facts]]:
    """These layouts are too free for more than a look at their simplest numbers."""
    for found in re.finditer(r"(?:.+\n)+", text := "\n".join(lines)):
        level = re.search(r"HD:? (\d+)|(\d+)th level", found[0])
        if level and (ac := re.search(r"\bAC:? (?:\d \[)?(\d+)", found[0])):
            points = re.search(r"(?i)hp (\d+)|(\d+)hp", found[0])
            facts = {"ac": int(ac[1]), "level": numbers(level[0])[0]}
            hp = {"hp": numbers(points[0])[0]} if points else {}
            yield text.count("\n", 0, found.start() + ac.start()), facts | hp


def expected(text: str) -> list[tuple[int, Facts]]:
    lines = [*text.replace("–", "-").split("\n"), ""]
    found = [*srd_tables(lines), *dragons(lines), *basic_fantasy(lines)]
    return sorted(found or modules(lines), key=lambda pair: pair[0])


def played(stats: StatBlock) -> list[list[Stroke]]:
    def rolls(index: int) -> Iterator[Stroke]:
        attack = stats.attacks[index]
        for nth in range(times_a_round(stats, index)):
            lower = 5 * max(0, nth - attack.count + 1)
            yield attack.bonus - lower, str(attack.damage), attack.is_ranged

    routines = dict.fromkeys(tuple(routine_of(stats, n)) for n in range(len(stats.attacks)))
    return [sorted(roll for index in routine for roll in rolls(index)) for routine in routines]


def listed_attacks_agree(creature: Creature, stats: StatBlock, attacks: str, damage: str) -> bool:
    """Each attack has the book's name, number and dice, and none of the book's dice are lost."""
    damage = re.sub(r"\(\d+d\d+\)", "", damage)
    dice = r"\d+d\d+(?:\+\d+(?![d\d]))?"
    printed = set(re.findall(dice, damage))
    kept = {str(attack.damage) for attack in stats.attacks}
    kept |= {str(each.dice) for attack in stats.attacks for each in attack.extra}
    kept |= {found for each in creature.entry.listed for found in re.findall(dice, each.listed)}
    for attack in stats.attacks:
        words = "|".join(word[:3] for word in attack.name.split() if word != "or")
        last = attack.name.split()[-1][:3]
        beside = re.findall(rf"({dice})(?:[^,\d](?! or ))*? {last}", damage)
        is_harmless = not printed or re.search(rf"(^|, )[a-z ]*({words})", damage)
        if str(attack.damage) not in (beside or ({"0"} if is_harmless else printed)):
            return False
        counts = [int(n) for n in re.findall(rf"(\d+) [a-z/ ]*?(?:{words})", attacks)]
        times = sum(other.count for other in stats.attacks if other.name[-4:] == attack.name[-4:])
        if not {times, attack.count} & set(counts or numbers(attacks)[:1] or [1]):
            return False
        if not re.search(words, attacks + damage) and not attacks.strip().isdigit():
            return False
    return printed <= kept and (bool(stats.attacks) or not printed)


def differences(creature: Creature, facts: Facts) -> Iterator[str]:
    stats = stats_of(creature.unit, bundled_armoury(), "d20", HouseRules())
    for key, value in facts.items():
        if key == "listed":
            is_equal = listed_attacks_agree(creature, stats, *value)
            found: object = played(stats)
        elif key == "routines":
            found = routines = played(stats)
            others = routines[len(value) :]
            is_equal = routines[: len(value)] == value and all(r in facts["single"] for r in others)
        elif key == "saves":
            found = stats.d20 and [stats.d20.fortitude, stats.d20.reflex, stats.d20.will]
            is_equal = found == value
        elif key in ("bonus", "bonuses"):
            found = bonuses = [attack.bonus for attack in stats.attacks]
            more = re.findall(r"\+(\d) attack bonus", facts.get("listed", " ")[0])
            allowed = {value, *(value + int(each) for each in more)}
            is_equal = set(bonuses[: 1 if key == "bonus" else None]) <= allowed
        else:
            found = getattr(stats, key, value)
            is_equal = found == value
        if not is_equal:
            yield f"{key}: the book has {value}, and the import {found}"


def as_from_pdf(text: str, width: int) -> tuple[str, list[int]]:
    """The text, and the index of the line that each of its lines came from."""
    lines: list[str] = []
    origins: list[int] = []
    for at, line in enumerate(text.split("\n")):
        parts = textwrap.wrap(" ".join(line.split()), width)
        for nth in range(1, len(parts), 2):
            if re.match("[a-z]{7}", parts[nth]) and parts[nth - 1][-1] != "-":
                parts[nth - 1 : nth + 1] = f"{parts[nth - 1]} {parts[nth][:3]}-", parts[nth][3:]
        for part in parts:
            if len(lines) % PAGE_LINES == PAGE_LINES - 2:
                lines += [str(len(lines) // PAGE_LINES + 1), "\fTHE BOOK OF BEASTS"]
            lines.append(part.replace("fi", "ﬁ").replace("fl", "ﬂ"))
            origins += [at] * (len(lines) - len(origins))
    return "\n".join(lines), origins


def check(path: Path, width: int | None) -> Iterator[tuple[str, str]]:
    """What became of each block, and the details."""
    text = path.read_text(encoding="utf-8-sig")
    given, origins = as_from_pdf(text, width) if width else (text, [*range(text.count("\n") + 1)])
    results = read_creatures(given)
    for at, facts in expected(text):
        spans = (
            each.lines if isinstance(each, Unreadable) else each.entry.lines for each in results
        )
        nth = next(
            (n for n, s in enumerate(spans) if origins[s[0] - 1] <= at <= origins[s[-1] - 1]), None
        )
        kind = "dragon by age, " if "bonus" in facts else ""
        if nth is None:
            yield f"{kind}dropped", f"{path.name}:{at + 1}"
        elif isinstance(result := results.pop(nth), Unreadable):
            yield f"{kind}error", f"{path.name}: {result.name}: {result.error}"
        elif wrong := "; ".join(differences(result, facts)):
            yield f"{kind}different", f"{path.name}:{at + 1}: {result.entry.name}: {wrong}"
        else:
            yield f"{kind}equal", ""
    for result in results:
        yield "invented", f"{path.name}: {str(result)[:200]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--pdf", type=int, nargs="?", const=60, metavar="WIDTH")
    options = parser.parse_args()
    files = [f for path in options.books for f in (sorted(path.rglob("*.txt")) or [path])]
    totals: Counter[str] = Counter()
    for outcome, details in (pair for file in files for pair in check(file, options.pdf)):
        totals[outcome] += 1
        if details:
            print(f"{outcome}: {details}")
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(totals.items())))


if __name__ == "__main__":
    main()
