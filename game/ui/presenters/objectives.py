"""Objectives and scores in the players' words."""

from game.battle.model.house_rules import Initiative
from game.battle.model.objectives import Objective
from game.battle.model.state import Outcome, State
from game.rules.rounds import objectives
from game.rules.rounds.leaders import leader_of
from game.util.words import sentence
from game.warbands.measures import text_in

INITIATIVES: dict[Initiative, str] = {
    "standard": "One d20 a side, plus each figure's own modifier.",
    "field-marshals": "A whole side acts on its leader's count, in any order.",
    "generals": "Troops act on their commander's count, in any order.",
    "per-figure": "A d20 for each figure, plus its modifier.",
    "d10-each-round": "A d10 for each figure, rolled again every round.",
}

_WON = {
    "victory": "The last side standing",
    "flight": "The other side fled",
    "concession": "The other side gave up",
    "cleared": "The dungeon is cleared",
    "reached": "They reached their goal",
    "ground held": "They held the ground",
    "leader slain": "The enemy's leader fell",
    "broke through": "They broke through",
    "line held": "They held the line",
    "survived": "They held out to the end",
    "overrun": "Too few held out against them",
    "points": "Ahead on points when time ran out",
    "value": "More value standing when time ran out",
}
DUNGEON_WON = _WON | {
    "reached": "The goal is reached",
    "ground held": "The ground is held",
    "broke through": "The party is through",
    "survived": "The party has held out",
}
"""For a lone player."""
_LOST = {
    "victory": "Your side has fallen",
    "flight": "Your side fled",
    "concession": "You gave up",
    "leader slain": "Your leader fell",
    "overrun": "Too few of you held out",
    "points": "Behind on points when time ran out",
    "value": "Less value standing when time ran out",
}
_DRAWN = {
    "called off": "Called off",
    "leader slain": "No leader stands",
    "line held": "The line held, with its defenders level",
    "value": "Level when time ran out",
}


def how_it_ended(outcome: Outcome) -> str:
    return (_WON if outcome.winner else _DRAWN).get(outcome.how, "No one stands")


def how_it_was_lost(outcome: Outcome) -> str:
    return _LOST.get(outcome.how) or how_it_ended(outcome)


def task(objective: Objective) -> str:
    """How to win."""
    limit, side = f"round {objective.rounds}", sentence(objective.side or "")
    match objective.kind:
        case "hold-ground":
            return (
                f"As each round ends, the side with the most {objective.measure} on the marked "
                f"ground scores. The first to {objectives.points_needed(objective)} wins, "
                f"or whoever leads after {limit}."
            )
        case "last-band-standing":
            return f"Beat the rest, or have the most {objective.measure} standing after {limit}."
        case "slay-the-leader" if side:
            return f"{side} lose if their leader falls, and win if it stands after {limit}."
        case "slay-the-leader":
            return (
                f"A side is out when its leader falls. After {limit}, {objective.measure} decides."
            )
        case "break-through":
            many = f"{objective.needs} of your figures" if objective.needs else "half your figures"
            where = objective.area or "the furthest enemy deployment area"
            late = f"{side} have until {limit}" if side else f"After {limit}, the most through wins"
            return f"End a round with {many} in {where}. {late}."
        case "survive" if objective.must_keep:
            share = f"{objective.must_keep}% of its {objective.measure}"
            return f"{side or 'A side'} must have {share} standing, and not flying, after {limit}."
        case "survive":
            return f"{side or 'A side'} must have someone standing after {limit}."


def aim_in_a_dungeon(objective: Objective) -> str:
    """How a lone player wins, with no limit of rounds."""
    return {
        "hold-ground": "Stand on the marked ground, with no fight going on.",
        "last-band-standing": "Clear the dungeon.",
        "slay-the-leader": "Find the enemy's leader, and bring it down.",
        "break-through": f"Get the party to {objective.area or 'the far side'}.",
        "survive": f"Last out {objective.rounds} rounds of a fight, or clear the dungeon.",
    }[objective.kind]


def score(state: State, objective: Objective, side: str) -> str:
    """How a side stands."""
    concerned = side in objectives.concerned(state, objective)
    match objective.kind:
        case "hold-ground":
            points = state.sides[state.side_index(side)].score
            return f"{points} of {objectives.points_needed(objective)}"
        case "break-through" if concerned:
            needed = objectives.figures_needed(state, objective, side)
            return f"{objectives.through(state, side)} of {needed}"
        case "slay-the-leader" if concerned:
            leader = leader_of(state, side)
            if leader and leader.is_standing and leader.is_unknown:
                return "leader unseen"
            if leader and leader.is_standing:
                return f"leader {leader.hp} hp"
            return "leader unseen" if leader and leader.is_due else "leader down"
        case "survive" if concerned and objective.must_keep:
            kept = text_in(objective.measure, objectives.value_kept(state, side))
            least = text_in(objective.measure, objectives.value_to_keep(state, objective, side))
            return f"{kept}, needs {least}"
        case "last-band-standing":
            known = (f for f in state.standing() if f.side == side and not f.hidden)
            return f"value {text_in(objective.measure, objectives.worth(known))}"
    return f"{sum(f.side == side and not f.hidden for f in state.standing())} standing"
