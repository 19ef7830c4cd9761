"""Changing the house rules of a battle that has begun."""

from game.battle.commands import Command, Refusal
from game.battle.events import HouseRulesSet
from game.battle.house_rules import HouseRules
from game.battle.rule_set import Resolving, happen
from game.battle.state import State


class SetHouseRules(Command):
    house: HouseRules


def check_house_rules(state: State, command: SetHouseRules) -> Refusal | None:
    same = command.house == state.house
    return Refusal("no change", "Those are the house rules already.") if same else None


def set_house_rules(state: State, command: SetHouseRules) -> Resolving[State]:
    return (yield from happen(HouseRulesSet(command.house)))
