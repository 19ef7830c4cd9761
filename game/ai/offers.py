"""The actions that a rule set offers, as a computer player picks among them: by role alone."""

from game.battle.model.commands import Command
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Role
from game.battle.protocols.rule_set import RuleSet


def allowed(rules: RuleSet, view: State, *roles: Role) -> list[Action]:
    return [action for action in rules.actions(view, *roles) if action.refusal is None]


def not_running(rules: RuleSet, view: State) -> Command | None:
    """Takes back a run that a person chose before handing over, since its ways are not straight."""
    if view.current()[1].gait != "run":
        return None
    return next((action.command for action in allowed(rules, view, "gait") if action.on), None)


def action_giving(rules: RuleSet, view: State, command: Command) -> Action | None:
    """The action, or the choice, that has this command."""
    role = rules.role_of(command)
    offered = rules.actions(view, role) if role else ()
    actions = (each for action in offered for each in (action, *action.choices))
    return next((action for action in actions if action.command == command), None)
