"""Constriction: a hold that crushes."""

from game.battle.model.events import TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics


class Constrict(MeleeTrait):
    key = "constrict"
    example = "1d8+6"
    meaning = "It deals this damage whenever it wins a grapple check to hold or to hurt."
    needs, allows = ("damage",), ()


def crushing(figure: Figure) -> list[Attack]:
    """What it deals for winning a grapple check, beyond any blow of its own."""
    trait = Constrict.of(figure)
    return [trait.harm("the constriction")] if trait else []


def constrict(rules: Mechanics, state: State, holder: Figure, victim: Figure) -> Resolving[State]:
    for crush in crushing(holder) if state.figures[victim.id].is_standing else ():
        state = yield TraitUsed(holder.id, "constricts", victim.id)
        state = yield from rules.wound(state, crush, holder, [victim])
    return state
