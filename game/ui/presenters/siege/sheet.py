"""A character sheet under the siege rules: six attributes, and the rolls that they need."""

from collections.abc import Mapping
from typing import cast, get_args

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import FigureId
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import CheckPlan
from game.battle.model.state import State
from game.battle.model.stats import Attribute, StatBlock
from game.grid.cells import CELL_FEET
from game.rules.siege import checks
from game.rules.siege.characters import sheet_lines
from game.ui.presenters.sheet import Calling, Item, Scale, Section, Sheet
from game.warbands import armoury

_DIFFICULTIES = {step: name for name, step in checks.DIFFICULTIES.items()}
_CHALLENGE = Scale("Challenge level", 0, checks.HIGHEST_CHALLENGE)
_NON_PROFICIENT = Item(
    "Non-Proficient", detail="A task outside their expertise. Only a Prime may try."
)
_FACTS = ("easy", "average", "hard", "non_proficient")


class SiegeSheet(Sheet):
    save_names: Mapping[str, str] = {key: key.title() for key in get_args(Attribute)}
    monster_level = "saves as level {}"

    def weapon_text(self, stats: StatBlock, index: int, in_feet: bool = True) -> str:
        attack = stats.attacks[index]
        parts = [] if attack.called else [f"{attack.bonus:+d}", str(attack.damage)]
        if attack.count > 1:
            parts.append(f"×{attack.count}")
        if attack.is_ranged and in_feet:
            parts.append(f"{attack.range} ft")
        elif attack.reach > CELL_FEET and in_feet:
            parts.append(f"reach {attack.reach}")
        return " · ".join(parts) or "as called"

    def brief_rolls(self, house: HouseRules, stats: StatBlock) -> Section:
        task = "a check at level 0" if house.checks == "classic" else "an Average check"
        needs = [
            Item(line.attribute.title(), f"{line.average}+", marked=line.grade == "Prime")
            for line in sheet_lines(house, stats)
        ]
        return Section(f"The d20 that {task} needs", needs)

    def full_rolls(self, house: HouseRules, stats: StatBlock) -> Section:
        legend = "[the d20 needed]" if house.checks == "classic" else "[Easy/Average/Hard]"
        legend += ", Non-Proficient" * checks.allows_non_proficient(house)
        lines = [Item(str(e), marked=e.grade == "Prime") for e in sheet_lines(house, stats)]
        return Section("Checks", lines, legend)

    def saves_needed(self, house: HouseRules, stats: StatBlock) -> dict[str, int]:
        return {line.attribute.title(): line.average for line in sheet_lines(house, stats)}

    def facts(self, house: HouseRules, stats: StatBlock) -> dict[str, object]:
        lines = sheet_lines(house, stats)
        return {"checks": {e.attribute: {key: getattr(e, key) for key in _FACTS} for e in lines}}

    def archetype_gains(self, archetype: armoury.Archetype) -> list[str]:
        level = archetype.second_attack
        return [f"a second attack at level {level}"] if level else []

    def gear_saves(self, item: armoury.Item) -> list[str]:
        primes = " and ".join(map(str.title, item.primes))
        return [f"{primes} saves as Prime"] if primes else []

    def calling(self, house: HouseRules) -> Calling:
        return Calling(
            "Call for a check",
            "Click an attribute to roll.",
            get_args(Attribute),
            _CHALLENGE if house.checks == "classic" else _DIFFICULTIES,
            usual=0,
            option=_NON_PROFICIENT if checks.allows_non_proficient(house) else None,
            in_menu=True,
        )

    def call(
        self, house: HouseRules, who: tuple[FigureId, ...], kind: str, difficulty: int, option: bool
    ) -> Command:
        if house.checks == "classic":
            return checks.CallCheck(who, cast(Attribute, kind), challenge=difficulty)
        return checks.CallCheck(who, cast(Attribute, kind), _DIFFICULTIES[difficulty], option)

    def plan_call(self, state: State, command: Command) -> dict[FigureId, CheckPlan | Refusal]:
        if not isinstance(command, checks.CallCheck):
            return {}
        figures = (state.figures[key] for key in command.figures)
        return {figure.id: checks.plan_called(state, figure, command) for figure in figures}
