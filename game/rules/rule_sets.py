"""The rule sets, by the name that a state or a scenario gives."""

from game.battle.rule_set import RuleSet
from game.rules.siege.rule_set import Siege

RULE_SETS: dict[str, RuleSet] = {"siege": Siege()}
