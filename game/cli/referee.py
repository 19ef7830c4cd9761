"""The referee's answers as plain data, for `battlemat ask` and `game.ask`."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier, MovePlan
from game.battle.model.state import Ruling, State
from game.battle.model.stats import StatBlock
from game.board.terrain import Cover
from game.board.zones import Zone, zones_of
from game.files.errors import did_you_mean, mend_for
from game.files.toml.values import folded
from game.grid.cells import Cell, parse_cell
from game.rules.combat.sight import is_too_dark
from game.rules.commands import Move, Strike
from game.rules.rule_sets import rules_of
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.rules.spaces.zone_space import ZoneSpace
from game.rules.visibility.light import LEVELS, has_darkness, level_on

Facts: TypeAlias = dict[str, Any]

_LONGEST = 20_000
_FORMS = {
    "sight": "sight FROM TO",
    "move": "move FIGURE CELL [CELL...]",
    "attack": "attack FIGURE TARGET [ATTACK]",
}


class BadQuestion(ValueError):
    """The question makes no sense here. An illegal move or attack is an answer, not this."""


def words_of(question: str) -> list[str]:
    if len(question) > _LONGEST:
        raise BadQuestion(f"a question has at most {_LONGEST:,} characters")
    try:
        return shlex.split(question.replace("\N{NO-BREAK SPACE}", " "))
    except ValueError as error:
        mend = ": put a name with an apostrophe in double quotes" * ("'" in question)
        problem = f"cannot read {question.strip()!r}: {str(error).lower()}{mend}"
        raise BadQuestion(problem) from None


def answer(state: State, words: Sequence[str]) -> Facts:
    kind, *names = words or [""]
    match folded(kind), names:
        case "sight", [_, _]:
            return _sight(state, names)
        case "move", [mover, *stops] if stops:
            figure = _figure(state, mover)
            return _move(state, figure, _PLACES[state.space].stops(state, figure, stops))
        case "attack", [attacker, target, *weapon] if len(weapon) <= 1:
            return _attack(state, _figure(state, attacker), _figure(state, target), *weapon)
        case known, _ if known in _FORMS:
            form = f"write {_FORMS[known]}, with quotes round any name that has a space"
            raise BadQuestion(f"cannot read {' '.join(words)!r}: {form}")
    mend = did_you_mean(kind, _FORMS) or f": ask {', '.join(_FORMS.values())}"
    raise BadQuestion(f"there is no question {kind!r}{mend}")


def _called(state: State, name: str) -> list[Figure]:
    figures = state.figures.values()
    exactly = [figure for figure in figures if figure.name == name]
    return exactly or [figure for figure in figures if folded(figure.name) == folded(name)]


def _figure(state: State, name: str, what: str = "figure") -> Figure:
    found = _called(state, name)
    if len(found) > 1:
        raise BadQuestion(f"{len(found)} figures are called {name!r}")
    if not found:
        mend = did_you_mean(name, (figure.name for figure in state.figures.values()))
        raise BadQuestion(f"there is no {what} {name!r}{mend}")
    return found[0]


def _cells(state: State, mover: Figure, names: Sequence[str]) -> list[Cell]:
    if wrong := [name for name in names if parse_cell(name) is None]:
        raise BadQuestion(f"{wrong[0]!r} is not a cell's name, such as B2")
    return list(filter(None, map(parse_cell, names)))


def _zone(state: State, name: str, what: str = "zone") -> Zone:
    zones = {zone.name: zone for zone in zones_of(state.terrain).all}
    if found := [zone for known, zone in zones.items() if folded(known) == folded(name)]:
        return zones.get(name, found[0])
    mend = mend_for(name, zones, "the zones are")
    raise BadQuestion(f"there is no {what} {name!r}{mend}")


def _spots(state: State, mover: Figure, names: Sequence[str]) -> list[Cell]:
    """A free spot in each zone. To name its own zone, while engaged, is to break off."""
    space, spots = ZoneSpace(view(state, mover.side)), []
    for zone in (_zone(state, name) for name in names):
        stays = zone is space.zone(mover.at) and len(names) == 1 and not space.opponents(mover)
        middle = space.zones.middle(zone)
        free = space.spots.apart(mover, zone, space.grid.centre(middle))
        spots.append(mover.cell if stays else free or middle)
    return spots


def _bystander_in_cell(state: State, name: str) -> Figure:
    cell, grid = parse_cell(name), state.terrain.grid
    if cell is None:
        return _figure(state, name, "figure or cell")
    if cell not in grid:
        last = Cell(grid.width - 1, grid.height - 1)
        raise BadQuestion(f"{name!r} is off the map, whose cells run from A1 to {last}")
    return Figure(-1, StatBlock(str(cell), 1, 10), "", cell, 1)


def _bystander_in_zone(state: State, name: str) -> Figure:
    middle = zones_of(state.terrain).middle(_zone(state, name, "figure or zone"))
    return Figure(-1, StatBlock(name, 1, 10), "", middle, 1)


class _Places(NamedTuple):
    """How a question names the places of one kind of space, and its answer the distances."""

    stops: Callable[[State, Figure, Sequence[str]], list[Cell]]
    bystander: Callable[[State, str], Figure]
    apart: Callable[[State, Figure, Figure], Facts]


_PLACES = {
    "grid": _Places(
        _cells, _bystander_in_cell, lambda state, a, b: {"feet": space_of(state).feet_between(a, b)}
    ),
    "zones": _Places(
        _spots,
        _bystander_in_zone,
        lambda state, a, b: {"feet": None, "zones": ZoneSpace(state).zones_apart(a, b)},
    ),
}


def _sight(state: State, names: Sequence[str]) -> Facts:
    places = _PLACES[state.space]
    start, end = ((_figure if _called(state, n) else places.bystander)(state, n) for n in names)
    cover = space_of(state).cover(start, end)
    facts: Facts = {"visible": cover != Cover.FULL, "cover": cover.fraction}
    if has_darkness(state.terrain):
        facts["visible"] &= not is_too_dark(state, start, end)
        facts["light"] = list(LEVELS)[level_on(state, start, end)]
    return facts | places.apart(state, start, end)


def _fresh_turn(state: State, figure: Figure) -> State:
    return rules_of(state).fresh_turn(replace(state, ruling=Ruling()), figure)


def _move(state: State, mover: Figure, stops: list[Cell]) -> Facts:
    rules, state = rules_of(state), _fresh_turn(view(state, mover.side), mover)
    path = rules.cheapest_path(state, stops)
    if path is None:
        return _move_facts(state, _why_no_way(state, mover, stops), None)
    if not path and mover.can_act:
        return _move_facts(state, None, MovePlan((), 0, (), may_attack=True))
    plan = rules.plan_move(state, Move(path))
    refusal = rules.check(state, Move(path))
    return _move_facts(state, refusal, plan if isinstance(plan, MovePlan) else None)


def _why_no_way(state: State, mover: Figure, stops: list[Cell]) -> Refusal:
    space = space_of(state)
    for stop in stops:
        if refusal := space.room_for(mover, stop):
            return refusal
        for other in space.occupants(mover, stop):
            if other.side != mover.side:
                return Refusal(
                    "occupied", f"{other.name} is standing at {place_name(state, stop)}."
                )
    route = " and then ".join(place_name(state, stop) for stop in stops)
    return Refusal("no way", f"{mover.name} has no open way to {route}.")


def _move_facts(state: State, refusal: Refusal | None, plan: MovePlan | None) -> Facts:
    free_attacks = plan.free_attacks if plan else ()
    hazards = [peril.plan.power.name for peril in plan.perils] if plan else []
    return {
        "legal": refusal is None,
        "reason": refusal and refusal.reason,
        "feet": plan.feet if plan and space_of(state).has_cells else None,
        "path": [place_name(state, step) for step in plan.path] if plan else [],
        "provokes": [state.figures[free.plan.attacker].name for free in free_attacks],
        "may_attack": plan is not None and plan.may_attack and refusal is None,
    } | ({"hazards": hazards} if hazards else {})


def _attack(state: State, attacker: Figure, target: Figure, weapon: str | None = None) -> Facts:
    rules, state = rules_of(state), _fresh_turn(state, attacker)
    reasons = []
    for index in _attacks_called(attacker, weapon):
        refusal = rules.check(state, Strike(target.id, index))
        plan = refusal or rules.plan_attack(state, attacker, target, index)
        if isinstance(plan, AttackPlan):
            return _attack_facts(plan)
        reasons.append(plan.reason)
    return {
        "legal": False,
        "reason": " ".join(dict.fromkeys(reasons)) or f"{attacker.name} has no attacks.",
        "attack": None,
        "bonus": None,
        "ac": None,
        "cover": space_of(state).cover(attacker, target).fraction,
        "hit": 0.0,
        "stray": 0.0,
        "mean_damage": 0.0,
        "modifiers": [],
    }


def _attacks_called(attacker: Figure, weapon: str | None) -> list[int]:
    names = [attack.name for attack in attacker.stats.attacks]
    if weapon is None:
        return list(range(len(names)))
    if found := [index for index, name in enumerate(names) if folded(name) == folded(weapon)]:
        return found
    mend = mend_for(weapon, names)
    raise BadQuestion(f"{attacker.name} has no attack {weapon!r}{mend}")


def _attack_facts(plan: AttackPlan) -> Facts:
    return {
        "legal": True,
        "reason": None,
        "attack": plan.attack.name,
        "bonus": plan.bonus,
        "ac": plan.ac,
        "cover": plan.cover.fraction,
        "hit": plan.chance("hit"),
        "stray": plan.chance("stray"),
        "mean_damage": round(plan.mean_damage, 6),
        "modifiers": [_modifier_facts(modifier) for modifier in plan.modifiers],
    }


def _modifier_facts(modifier: Modifier) -> Facts:
    facts: Facts = {"rule": modifier.rule, "value": modifier.value, "to": modifier.to}
    if modifier.to == "taken":
        facts |= {"percent": modifier.percent, "energy": modifier.energy or None}
    return facts
