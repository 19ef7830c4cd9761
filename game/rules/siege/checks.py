"""Checks and saves: BaSIEGE, or the classic SIEGE check."""

from typing import Literal, TypeAlias

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import D20, CheckPlan
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.ability_scores import current_stats
from game.rules.combat.checks import roll_check
from game.rules.combat.effects import check_bonus, save_bonus

Difficulty: TypeAlias = Literal["Easy", "Average", "Hard", "Heroic", "Legendary", "Godlike"]

DIFFICULTIES: dict[Difficulty, int] = {
    "Easy": -3, "Average": 0, "Hard": 3, "Heroic": 6, "Legendary": 9, "Godlike": 12,
}  # fmt: skip
PRIME, SEMI_PRIME, NON_PRIME = 12, 15, 18
LEVELS_APART = 3
HIGHEST_CHALLENGE = 30


class CallCheck(Command):
    figures: tuple[FigureId, ...]
    attribute: Attribute
    difficulty: Difficulty = "Average"
    non_proficient: bool = False
    challenge: int = 0
    """The challenge level, which the classic rules use in place of a difficulty."""


def roll_needed(house: HouseRules, stats: StatBlock, attribute: Attribute) -> int:
    """For an Average task, or under the classic rules one of challenge level 0."""
    modifier, prime = house.attribute_modifier(stats.score(attribute)), attribute in stats.primes
    modifier += stats.check_bonuses.get(attribute, 0)
    if house.checks == "classic":
        return (house.classic_prime if prime else house.classic_other) - modifier - stats.level
    base = PRIME if prime else SEMI_PRIME if attribute in stats.semi_primes else NON_PRIME
    return base - stats.level // 2 - modifier


def allows_non_proficient(house: HouseRules) -> bool:
    return house.checks == "basiege" and house.non_proficient


def non_proficient_needs(house: HouseRules, stats: StatBlock, attribute: Attribute) -> int | None:
    """None unless such checks are in use and the attribute is Prime."""
    if attribute not in stats.primes or not allows_non_proficient(house):
        return None
    return NON_PRIME - stats.level // 4 - house.attribute_modifier(stats.score(attribute))


def plan_check(figure: Figure, title: str, average: int, difficulty: Difficulty) -> CheckPlan:
    ladder = tuple((str(name), average + step) for name, step in DIFFICULTIES.items())
    return CheckPlan(figure.id, title, difficulty, average + DIFFICULTIES[difficulty], ladder)


def _plan_classic(figure: Figure, title: str, base: int, challenge: int) -> CheckPlan:
    levels = range(min(HIGHEST_CHALLENGE, D20[-1] - base) + 1)
    ladder = tuple((f"challenge level {level}", base + level) for level in levels)
    return CheckPlan(figure.id, title, f"challenge level {challenge}", base + challenge, ladder)


def save_needs(state: State, saver: Figure, attribute: Attribute) -> int:
    """As `roll_needed`, for the figure as it is now."""
    return roll_needed(state.house, current_stats(saver), attribute) - save_bonus(saver, attribute)


def ability_check(
    state: State, figure: Figure, title: str, dc: int, attribute: Attribute = "str"
) -> CheckPlan:
    """A book's DC of 20 is Hard, or of challenge level 3, and each 5 from that is a step."""
    average = roll_needed(state.house, current_stats(figure), attribute) - check_bonus(figure)
    steps = list(DIFFICULTIES)
    difficulty = steps[min(max(0, (dc - 8) // 5), len(steps) - 1)]
    if state.house.checks == "classic":
        return _plan_classic(figure, title, average, max(0, DIFFICULTIES[difficulty]))
    return plan_check(figure, title, average, difficulty)


def plan_save(state: State, saver: Figure, power: Power, user: Figure | None) -> CheckPlan:
    """A power with neither a level nor a user is taken to be of the saver's own level."""
    attribute = power.attribute
    level = power.level if power.level is not None else (user or saver).stats.level
    title = f"{attribute.capitalize()} save against {power.name}"
    average = save_needs(state, saver, attribute)
    if state.house.checks == "classic":
        return CheckPlan(saver.id, title, f"challenge level {level}", average + level)
    lead = saver.stats.level - level
    if abs(lead) < LEVELS_APART:
        return plan_check(saver, title, average, "Average")
    return plan_check(saver, title, average, "Easy" if lead > 0 else "Hard")


def plan_called(state: State, figure: Figure, call: CallCheck) -> CheckPlan | Refusal:
    title = f"{call.attribute.capitalize()} check"
    stats, bonus = current_stats(figure), check_bonus(figure)
    if not call.non_proficient:
        average = roll_needed(state.house, stats, call.attribute) - bonus
        if state.house.checks == "classic":
            return _plan_classic(figure, title, average, call.challenge)
        return plan_check(figure, title, average, call.difficulty)
    if not allows_non_proficient(state.house):
        return Refusal("house rule", "Non-Proficient checks are not in use in this battle.")
    needs = non_proficient_needs(state.house, stats, call.attribute)
    if needs is None:
        reason = f"{figure.name} may not try: {call.attribute.capitalize()} is not a Prime."
        return Refusal("not prime", reason)
    return plan_check(figure, f"Non-Proficient {title}", needs - bonus, call.difficulty)


def check_call(state: State, call: CallCheck) -> Refusal | None:
    """A group's check goes ahead if anyone in it may try."""
    if not 0 <= call.challenge <= HIGHEST_CHALLENGE:
        return Refusal("no challenge", f"A challenge level is from 0 to {HIGHEST_CHALLENGE}.")
    figures = [state.figures.get(key) for key in call.figures]
    plans = [plan_called(state, figure, call) for figure in figures if figure and figure.is_living]
    if not plans or len(plans) < len(figures):
        return Refusal("no figure", "Choose who is to roll, from those in the fight.")
    refusals = [plan for plan in plans if isinstance(plan, Refusal)]
    return refusals[0] if len(refusals) == len(plans) else None


def call_check(state: State, call: CallCheck) -> Resolving[State]:
    for key in dict.fromkeys(call.figures):
        if isinstance(plan := plan_called(state, state.figures[key], call), CheckPlan):
            state, _ = yield from roll_check(state, plan)
    return state
