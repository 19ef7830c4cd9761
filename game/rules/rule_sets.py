"""The rule sets, by the name that a state or a scenario gives."""

from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.d20.rule_set import D20
from game.rules.siege.rule_set import Siege

RULE_SETS: dict[str, RuleSet] = {"siege": Siege(), "d20": D20()}
RULE_NAMES = {name: rules.title for name, rules in RULE_SETS.items()}
"""As every screen spells them."""
DEFAULT_RULES = next(iter(RULE_SETS))


def rules_of(state: State) -> RuleSet:
    return RULE_SETS[state.rules]
