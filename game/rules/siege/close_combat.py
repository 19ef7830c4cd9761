"""What siege gives the shared rules of holds, charges and trampling."""

from collections.abc import Sequence

from game.battle.model.stats import StatBlock
from game.rules.combat.close_combat import CloseCombat
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.powers import POWER_RULES
from game.rules.siege.turn import no_action_left

MELEE = CloseCombat(
    POWER_RULES,
    plan_attack,
    roll_attack,
    no_action_left,
    "Its action",
    lambda state, figure: state.house.attribute_modifier(figure.score("str")),
)


def attacks_after(stats: StatBlock, made: Sequence[int]) -> list[int]:
    """What is left of the routine that began with these."""
    routine = stats.attacks[made[0]].routine
    return [
        index
        for index, attack in enumerate(stats.attacks)
        if (index == made[0] or (routine and attack.routine == routine))
        and made.count(index) < attack.count
    ]
