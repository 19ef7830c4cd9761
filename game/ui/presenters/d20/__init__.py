"""The d20 rules' numbers and costs, in a few words."""

from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.grid.cells import CELL_FEET
from game.rules.d20.full_attack import extra_attack_modifier, times_a_round
from game.rules.d20.weapons import reach_of


def is_d20(state: State) -> bool:
    return state.rules == "d20"


def bonuses_text(stats: StatBlock, index: int, made: int = 0) -> str:
    """Those still to come in a full attack, as in "+8/+3"."""
    steps = (
        extra_attack_modifier(stats, index, [index] * count).value
        for count in range(made, times_a_round(stats, index))
    )
    return "/".join(f"{stats.attacks[index].bonus + step:+d}" for step in steps)


def weapon_text(stats: StatBlock, index: int) -> str:
    """As a character sheet has it, but without the usual critical of 20/×2."""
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
