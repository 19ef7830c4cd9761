"""Going to the aid of a dying ally."""

from functools import lru_cache

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.siege.aid import Aid
from game.rules.spaces.registry import space_of
from game.ui.battle.intents import Intent, Options


def dying_allies(rules: RuleSet, view: State) -> list[Figure]:
    """Nearest first. None if the rules have no aid."""
    if Aid not in rules.commands or not view.house.aiding:
        return []
    helper, space = view.current()[0], space_of(view)
    dying = (f for f in view.figures.values() if f.status == "dying" and f.side == helper.side)
    return sorted(dying, key=lambda ally: space.feet_between(helper, ally))


@lru_cache(maxsize=8)
def aid_intent(options: Options, key: FigureId) -> Intent:
    """It walks up first if it has to, by the safest way."""
    rules, view, helper, aid = options.rules, options.view, options.figure, Aid(key)
    ally = view.figures[key]
    refusal = rules.check(view, aid)
    if refusal is None:
        return Intent((aid,))
    if refusal.name != "out of reach":
        return Intent(why_not=refusal.reason)
    turn, walks = view.current()[1], []
    for at, feet in options.feet.items():
        there = view.with_figures([replace(helper, at=at)])
        if not rules.check(replace(there, turn=replace(turn, feet=turn.feet + feet)), aid):
            walks.append(options.move_to(at))
    plans = [(walk, walk.move) for walk in walks if walk.move and walk.commands]
    if not plans:
        return Intent(why_not=f"{helper.name} cannot reach {ally.name} and still act.")
    walk, move = min(plans, key=lambda plan: (len(plan[1].free_attacks), plan[1].feet))
    return Intent((*walk.commands, aid), move)


def aiding_instead(options: Options, move: Intent) -> Intent:
    """Pointing at a dying ally means aiding it, if that can be done."""
    ally = ally_underfoot(options.rules, options.view, move)
    aid = aid_intent(options, ally.id) if ally else None
    return aid if aid and aid.commands else move


def ally_aided(view: State, intent: Intent) -> Figure | None:
    return next((view.figures[c.target] for c in intent.commands if isinstance(c, Aid)), None)


def ally_underfoot(rules: RuleSet, view: State, intent: Intent) -> Figure | None:
    """The dying ally that a plain move would end on, which is a way of pointing at it."""
    plain = intent.target is None and intent.door is None
    if not plain or intent.move is None or not intent.move.path:
        return None
    space = space_of(view)
    under = set(space.cells(replace(view.current()[0], at=intent.move.path[-1])))
    return next((f for f in dying_allies(rules, view) if under & set(space.cells(f))), None)
