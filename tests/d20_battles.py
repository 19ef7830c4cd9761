"""Battles under the d20 rules, for tests."""

from functools import partial

from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.battle.model.stats import D20Stats
from game.rules.commands import EndTurn
from tests import battles

fight = partial(battles.fight, rules="d20")

NIMBLE = {"abilities": {"dex": 16}}
PRONE = {"conditions": frozenset({"prone"})}
RAPIER = replace(battles.SWORD, name="rapier", threat=18)
FIRE = Power("fire", range=60, save="dex", on_save="half", damage=parse_dice("2d6"))


def veteran(base_attack):
    return {"d20": D20Stats(base_attack, fortitude=5, reflex=2, will=-1)}


def modifiers(plan):
    return {each.rule: each.value for each in plan.modifiers}


def pass_to(battle, letter):
    battle.roll(EndTurn())
    while battle.acting != letter:
        battle.roll(EndTurn())
