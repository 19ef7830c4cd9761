"""What counts against a shot: range, and a melee."""

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.grid.cells import CELL_FEET, Feet
from game.rules.d20.reach_and_flanking import threatens
from game.rules.spaces.registry import space_of
from game.util.caching import remembers_last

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


@remembers_last
def _fighting(state: State, target: Figure, /) -> list[Figure]:
    """It is a melee whichever of the two threatens the other. The helpless are in none."""

    def fights(enemy: Figure) -> bool:
        pairs = (enemy, target), (target, enemy)
        return not enemy.is_helpless and any(a.can_act and threatens(state, a, b) for a, b in pairs)

    near = [] if target.is_helpless else space_of(state).enemies_in_reach(target, CELL_FEET)
    return [enemy for enemy in near if not enemy.hidden and fights(enemy)]


def melee_modifier(state: State, shooter: Figure, target: Figure) -> Modifier:
    allies = (f.side == shooter.side and f.id != shooter.id for f in _fighting(state, target))
    return Modifier("shooting into melee", INTO_MELEE * any(allies))
