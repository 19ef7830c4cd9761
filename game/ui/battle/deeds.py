"""What a figure could still do when it can neither move nor attack."""

from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import UseInFreeMode, UsePower
from game.rules.commands import GetUp
from game.rules.d20.actions import TotalDefence
from game.rules.siege.aid import Aid
from game.rules.siege.dodge import Dodge

_UNUSABLE = ("helpless", "acted", "moved too far", "used up")


def why_unusable(rules: RuleSet, state: State, use: UsePower | UseInFreeMode) -> str | None:
    """Whatever the power were aimed at."""
    refusal = rules.check(state, use)
    return refusal.reason if refusal and refusal.name in _UNUSABLE else None


def has_deed_left(rules: RuleSet, state: State) -> bool:
    deeds = (GetUp(), Dodge(), TotalDefence(), *map(Aid, state.figures))
    uses = map(UsePower, range(len(state.current()[0].stats.powers)))
    return any(not rules.check(state, deed) for deed in deeds) or any(
        not why_unusable(rules, state, use) for use in uses
    )
