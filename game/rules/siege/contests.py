"""A trial of strength is one Str save: by whoever tries to escape, or else by whoever resists."""

from typing import NamedTuple

from game.battle.model.plans import CheckPlan
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.protocols.contests import Attempt
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.siege.checks import plan_save
from game.rules.traits.magic.save_bonus import with_save_bonus
from game.rules.traits.melee.stability import footing


class Saved(NamedTuple):
    save: CheckPlan
    by_actor: bool

    @property
    def chance(self) -> float:
        return self.save.chance if self.by_actor else 1 - self.save.chance

    def roll(self, state: State) -> Resolving[tuple[State, int | None]]:
        state, success = yield from roll_check(state, self.save)
        return state, 0 if success == self.by_actor else None


def by_a_save(state: State, attempt: Attempt) -> Saved:
    """Dex serves against a trip, if that is likelier."""
    aim, actor, other, _ = attempt
    saver, foe = (actor, other) if aim == "escape" else (other, actor)
    if firmness := footing(saver, aim):
        saver = with_save_bonus(saver, firmness)
    name = f"{foe.name}'s {'hold' if aim == 'escape' else aim}"
    attributes: tuple[Attribute, ...] = ("str", "dex") if aim == "trip" else ("str",)
    saves = (plan_save(state, saver, Power(name, save=each), foe) for each in attributes)
    return Saved(max(saves, key=lambda save: save.chance), aim == "escape")
