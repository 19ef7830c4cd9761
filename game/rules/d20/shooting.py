"""What counts against a shot: range, and a melee."""

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.grid.cells import CELL_FEET, Feet
from game.rules.d20.reach_and_flanking import threatens
from game.rules.spaces.registry import space_of

EACH_INCREMENT = -2
THROWN_INCREMENTS, SHOT_INCREMENTS = 5, 10
INTO_MELEE = -4


def _increment(attack: Attack) -> Feet:
    return attack.range or CELL_FEET


def furthest(attack: Attack) -> Feet:
    return _increment(attack) * (THROWN_INCREMENTS if attack.thrown else SHOT_INCREMENTS)


def range_modifier(
    state: State, shooter: Figure, target: Figure, attack: Attack
) -> Modifier | Refusal:
    feet, most = space_of(state).feet_between(shooter, target), furthest(attack)
    if feet > most:
        reason = f"{target.name} is {feet} ft away, and the {attack.name} carries {most} ft."
        return Refusal("out of range", reason)
    return Modifier("range", EACH_INCREMENT * (max(0, feet - 1) // _increment(attack)))


def melee_modifier(state: State, shooter: Figure, target: Figure) -> Modifier:
    """It is a melee whichever of the two threatens the other. The helpless are in none."""

    def fights(ally: Figure) -> bool:
        pairs = (ally, target), (target, ally)
        return not ally.is_helpless and any(a.can_act and threatens(state, a, b) for a, b in pairs)

    near = [] if target.is_helpless else space_of(state).enemies_in_reach(target, CELL_FEET)
    allies = (f for f in near if f.side == shooter.side and f.id != shooter.id and not f.hidden)
    return Modifier("shooting into melee", INTO_MELEE * any(map(fights, allies)))
