"""Changing the house rules of a battle that has begun."""

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import HouseRulesSet
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen


class SetHouseRules(Command):
    house: HouseRules


def check_house_rules(state: State, command: SetHouseRules) -> Refusal | None:
    same = command.house == state.house
    return Refusal("no change", "Those are the house rules already.") if same else None


def set_house_rules(state: State, command: SetHouseRules) -> Resolving[State]:
    return (yield from happen(HouseRulesSet(command.house)))
