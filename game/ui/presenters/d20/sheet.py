"""A character sheet under the d20 rules: a base attack bonus, criticals and three saves."""

from collections.abc import Mapping
from typing import cast, get_args

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import CheckPlan
from game.battle.model.powers import Attribute
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.files.toml.values import MOST_BONUS
from game.grid.cells import CELL_FEET
from game.rules.d20 import powers, saves
from game.rules.d20.characters import d20_stats
from game.rules.d20.full_attack import extra_attack_modifier, times_a_round
from game.rules.d20.weapons import reach_of
from game.rules.d20.wording import readied_text
from game.ui.presenters.sheet import Calling, Item, Scale, Section, Sheet
from game.warbands import armoury


def bonuses_text(stats: StatBlock, index: int, made: int = 0) -> str:
    """Those still to come in a full attack, as in "+8/+3"."""
    steps = (
        extra_attack_modifier(stats, index, [index] * count).value
        for count in range(made, times_a_round(stats, index))
    )
    return "/".join(f"{stats.attacks[index].bonus + step:+d}" for step in steps)


class D20Sheet(Sheet):
    save_names: Mapping[str, str] = powers.SAVE_NAMES
    monster_level = "{} HD"
    has_criticals = True
    own_numbers = {"base_attack": Scale("Base attack", 0, MOST_BONUS)} | {
        save.lower(): Scale(save, -MOST_BONUS, MOST_BONUS) for save in get_args(saves.Save)
    }

    def weapon_text(self, stats: StatBlock, index: int, in_feet: bool = True) -> str:
        """Without the usual critical of 20/×2."""
        attack = stats.attacks[index]
        critical = [f"{attack.threat}–20"] * (attack.threat < 20)
        critical += [f"×{attack.critical}"] * (attack.critical != 2)
        damage = "/".join((str(attack.damage), *critical))
        parts = [] if attack.called else [bonuses_text(stats, index), damage]
        if attack.is_ranged:
            parts.append(f"{attack.range} ft")
        elif (reach := reach_of(stats, attack)).least:
            parts.append(f"reach {'–'.join(map(str, sorted({reach.least, reach.most})))} only")
        elif reach.most != CELL_FEET:
            parts.append(f"reach {reach.most}")
        return " · ".join(parts) or "as called"

    def warnings(self, figure: Figure) -> list[str]:
        readied = figure.poise.readied
        return [f"Holds {readied_text(figure, readied)}"] if readied else []

    def footnotes(self, figure: Figure) -> list[str]:
        return ["Has made its attack of opportunity"] * figure.poise.struck

    def brief_rolls(self, house: HouseRules, stats: StatBlock) -> Section:
        return Section("", [Item(save, f"{n:+d}") for save, n in saves.bonuses(stats).items()])

    def full_rolls(self, house: HouseRules, stats: StatBlock) -> Section:
        attack = Item("Base attack bonus", f"{d20_stats(stats).base_attack:+d}")
        bonuses = (Item(f"{save} save", f"{n:+d}") for save, n in saves.bonuses(stats).items())
        return Section("Attack and saves", [attack, *bonuses])

    def archetype_gains(self, archetype: armoury.Archetype) -> list[str]:
        return [f"good {' and '.join(map(str.title, archetype.good_saves))} saves"]

    def gear_saves(self, item: armoury.Item) -> list[str]:
        return [f"{amount:+d} {save.title()}" for save, amount in item.saves.items() if amount]

    def calling(self, house: HouseRules) -> Calling:
        dc = Scale("DC", 1, saves.HIGHEST_DC)
        kinds = (*get_args(saves.Save), *get_args(Attribute))
        return Calling("Call for a save or check", "Click one to roll.", kinds, dc, 15)

    def call(
        self, house: HouseRules, who: tuple[FigureId, ...], kind: str, difficulty: int, option: bool
    ) -> Command:
        return saves.CallSave(who, cast(saves.Save | Attribute, kind), difficulty)

    def plan_call(self, state: State, command: Command) -> dict[FigureId, CheckPlan | Refusal]:
        if not isinstance(command, saves.CallSave):
            return {}
        figures = (state.figures[key] for key in command.figures)
        return {figure.id: saves.plan_called(state, figure, command) for figure in figures}
