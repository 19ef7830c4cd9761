"""The protocol by which a rule set says what its character sheet looks like. Nothing here draws."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import CheckPlan
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.warbands import armoury


class Item(NamedTuple):
    """A line of a stat card."""

    name: str
    brief: str = ""
    detail: str = ""
    marked: bool = False


class Section(NamedTuple):
    title: str
    items: list[Item]
    legend: str = ""


class Scale(NamedTuple):
    """A whole number that the GM gives."""

    label: str
    low: int
    high: int
    step: int = 1


class Calling(NamedTuple):
    """What the GM chooses from, to have figures roll."""

    title: str
    prompt: str
    kinds: tuple[str, ...]
    difficulties: Scale | Mapping[int, str]
    usual: int
    option: Item | None = None
    """A tick box, with its tooltip as the detail."""
    in_menu: bool = False
    """The usual difficulty is so common that a figure's menu offers each kind at once."""


class Sheet(Protocol):
    """A rule set's presenter. It subclasses this, for the parts that may be empty."""

    save_names: Mapping[str, str]
    monster_level: str
    """With braces for the number."""
    has_criticals: bool = False
    own_numbers: Mapping[str, Scale] = {}
    """How each of its `CharacterRules.own_keys` is typed over."""

    def weapon_text(self, stats: StatBlock, index: int, in_feet: bool = True) -> str: ...

    def warnings(self, figure: Figure) -> list[str]:
        """For the head of the short card."""
        return []

    def footnotes(self, figure: Figure) -> list[str]:
        return []

    def brief_rolls(self, house: HouseRules, stats: StatBlock) -> Section:
        """The boxes at the foot of the short card."""

    def full_rolls(self, house: HouseRules, stats: StatBlock) -> Section: ...

    def saves_needed(self, house: HouseRules, stats: StatBlock) -> dict[str, int]:
        """For the builder's card. Empty if saves are among the numbers that can be typed over."""
        return {}

    def facts(self, house: HouseRules, stats: StatBlock) -> dict[str, object]:
        """Its keys in `battlemat sheet --json`."""
        return {}

    def archetype_gains(self, archetype: armoury.Archetype) -> list[str]: ...

    def gear_saves(self, item: armoury.Item) -> list[str]:
        """What the gear does for saves."""

    def calling(self, house: HouseRules) -> Calling: ...

    def call(
        self, house: HouseRules, who: tuple[FigureId, ...], kind: str, difficulty: int, option: bool
    ) -> Command: ...

    def plan_call(self, state: State, command: Command) -> dict[FigureId, CheckPlan | Refusal]:
        """Empty for any command that `call` did not make."""
