"""What siege gives the shared rules of holds, charges and trampling."""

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
