"""The d20 rules' numbers and costs, in a few words."""

from game.battle.model.commands import Command
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.grid.cells import CELL_FEET
from game.rules.commands import Charge, Move, Strike, UseDoor
from game.rules.d20 import charge, turn
from game.rules.d20.full_attack import (
    attacks_after,
    extra_attack_modifier,
    routine_of,
    times_a_round,
)
from game.rules.d20.loading import Load
from game.rules.d20.movement import is_crawl, is_step
from game.rules.d20.weapons import loading, reach_of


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


def blows_in_full_attack(stats: StatBlock, index: int) -> int:
    return sum(times_a_round(stats, each) for each in routine_of(stats, index))


def charge_terms(state: State) -> tuple[str, ...]:
    most = turn.gait_feet(*state.current(), "withdraw")
    return (
        f"The full round: a straight, clear run of {charge.LEAST_FEET} to {most} ft",
        f"{charge.TO_HIT:+d} to hit",
        f"{charge.TO_AC:+d} AC until its next turn",
    )


def costs(state: State, commands: tuple[Command, ...], feet: int) -> list[tuple[str, str]]:
    """For each part of what a click would do, the action that it takes and what follows."""
    figure, now = state.current()
    rows, may_go_on = [], turn.left(state).full_round
    for command in commands:
        if is_step(state, command):
            rows.append(("5-ft step", "no other movement"))
        elif is_crawl(state, command):
            rows.append(("Crawls", "a move action"))
        elif isinstance(command, Load):
            rows.append(
                ("Loads first", f"a {loading(figure.stats.attacks[command.attack])} action")
            )
        elif isinstance(command, Move):
            rows.append((_walk_text(state, feet), f"{feet} ft"))
            may_go_on = False
        elif isinstance(command, UseDoor):
            rows.append(("The door", "a move action"))
        elif isinstance(command, Charge):
            rows.append(("Runs first, for the full round", f"{feet} ft"))
            rows.append(("Until its next turn", f"{charge.TO_AC:+d} AC"))
        elif isinstance(command, Strike) and now.attacks:
            rows.append(("Full attack", "the full round"))
        elif isinstance(command, Strike):
            more = may_go_on and attacks_after(figure.stats, [command.attack])
            rows.append(("Standard action", "a full attack may follow" if more else ""))
    return rows


def _walk_text(state: State, feet: int) -> str:
    figure, now = state.current()
    if now.gait:
        return f"{now.gait.capitalize()}, for the full round"
    return "Two move actions" if now.feet + feet > turn.speed_of(figure) else "Move action"
