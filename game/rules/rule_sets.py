"""The rule sets, by the name that a state or a scenario gives."""

from game.battle.rule_set import RuleSet
from game.rules.d20.rule_set import D20
from game.rules.siege.rule_set import Siege

RULE_SETS: dict[str, RuleSet] = {"siege": Siege(), "d20": D20()}
RULE_NAMES = {"siege": "Siege", "d20": "d20"}
"""As every screen spells them."""
