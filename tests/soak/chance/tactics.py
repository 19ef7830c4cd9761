"""Random tactics, powers, effects, checks and house rules."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.commands import Command
from game.battle.model.conditions import Condition
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import MovePlan
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import RuleSet
from game.board.templates import Shape, Template
from game.rules.combat.effects import LayEffect, LiftEffect
from game.rules.combat.powers import Improvise, UseInFreeMode, UsePower
from game.rules.commands import Charge, CoverArea, GetUp, HoldFor, Move, Strike, Walk
from game.rules.gm.changes import SetHouseRules
from game.rules.gm.overrides import Overrule
from game.rules.siege.checks import DIFFICULTIES, CallCheck
from game.rules.siege.dodge import Dodge
from game.rules.siege.dying import Aid
from game.rules.siege.rushing import SetRush
from game.rules.spaces.registry import space_of
from tests.soak.chance.maps import Places

SWITCHES = (
    "fly_by", "fighting_withdrawal", "ganging_up", "shooting_into_melee",
    "pass_through_fire", "rushing", "charge", "dodge", "aiding",
)  # fmt: skip
AREAS: tuple[Shape, ...] = ("burst", "cone", "line")
EFFECTS = ("blessed", "asleep", "weakened")


def legal_plan(rules: RuleSet, state: State, move: Move) -> MovePlan:
    plan = rules.plan_move(state, move)
    assert isinstance(plan, MovePlan), plan
    return plan


def house_rules(rng: Random) -> HouseRules:
    house = HouseRules(
        diagonals=rng.choice(["5-10-5", "5-10-5", "5"]),
        checks=rng.choice(["basiege", "basiege", "classic"]),
        charge_least=rng.choice([0, 1]),
        dodge_attackers=rng.choice([1, 3]),
    )
    return replace(house, **{tactic: rng.random() < 0.9 for tactic in SWITCHES})


def effect(rng: Random) -> Effect:
    return Effect(
        rng.choice(EFFECTS),
        rng.choice([None, None, None, *get_args(Condition)]),
        attack=rng.randint(-2, 2),
        damage=rng.randint(-2, 2),
        ac=rng.randint(-2, 2),
        saves=rng.randint(-2, 2),
        ends_on_damage=rng.random() < 0.3,
    )


def power(rng: Random) -> Power:
    area, deed = rng.choice([None, None, *AREAS]), rng.choice(["damage", "healing", "effect"])
    has_effect = deed == "effect" or rng.random() < 0.2
    return Power(
        f"{deed} {area or 'touch'}",
        range=0 if area in ("cone", "line") else rng.choice([0, 5, 60]),
        area=area,
        size=rng.choice([5, 10, 20]) if area else 0,
        affects=rng.choice(["enemies", "allies", "all", "all"]),
        save=rng.choice([None, *get_args(Attribute)]),
        on_save=rng.choice(["half", "none"]),
        damage=parse_dice(rng.choice(["1d4", "3"])) if deed == "damage" else None,
        healing=parse_dice("2d8") if deed == "healing" else None,
        effect=effect(rng) if has_effect else None,
        duration=parse_dice(rng.choice(["1", "1d3"])) if has_effect else None,
        highest_level=rng.choice([None, None, 3]),
        uses=rng.choice([None, 1, 2]),
        level=rng.choice([None, 1, 9]),
    )


def with_rider(rng: Random, attack: Attack) -> Attack:
    if rng.random() < 0.8:
        return attack
    return replace(attack, power=replace(power(rng), area=None, size=0, healing=None))


def _cover(rng: Random, state: State, shooter: Figure, places: Places) -> Command:
    ranged = [index for index, attack in enumerate(shooter.stats.attacks) if attack.is_ranged]
    centre = rng.choice([rng.choice(places), *(enemy.at for enemy in state.enemies_of(shooter))])
    cells = list(state.terrain.grid.cells())
    painted = tuple(rng.sample(cells, len(cells) // 3)) if rng.random() < 0.4 else ()
    return CoverArea(centre, rng.choice(ranged or [0]), painted, shooter.id)


def before_the_fight(rng: Random, state: State, places: Places) -> Command:
    figure = rng.choice(list(state.figures.values()))
    if rng.random() < 0.15:
        return by_the_gm(rng, state)
    if rng.random() < 0.5 or not figure.is_standing:
        return _cover(rng, state, figure, places)
    return walk(rng, state, figure)


def walk(rng: Random, state: State, figure: Figure) -> Command:
    fronts = space_of(view(state, figure.side)).paths(figure, False, {}, limit=30)
    return Walk(figure.id, rng.choice([(), *(front[0].steps for front in fronts.values())]))


def offered(rng: Random, rules: RuleSet, known: State) -> list[list[Command]]:
    """The commands of each action that the rule set lists, allowed or not."""
    kinds = ([*action.commands()] for action in rules.actions(known))
    return [rng.sample(kind, len(kind)) for kind in kinds if kind]


def in_a_turn(rng: Random, rules: RuleSet, state: State, places: Places) -> Command:
    """Usually one that is allowed, since most are not at any one moment."""
    figure, turn = state.current()
    known, anyone = view(state, figure.side), rng.choice(list(state.figures))
    if turn.rush == "trying":
        moves = [Move(path) for path in rules.safest_paths(known).values()]
        if rushes := [move for move in moves if legal_plan(rules, known, move).save]:
            return rng.choice(rushes)
    if aids := [Aid(key) for key in known.figures if not rules.check(known, Aid(key))]:
        return aids[0]
    covered = [enemy.watch.centre for enemy in known.enemies_of(figure) if enemy.watch]
    if covered and (path := rules.safest_paths(known).get(rng.choice(covered))):
        return Move(path)
    attack = rng.randint(0, 1)
    kinds: list[list[Command]] = [
        *offered(rng, rules, known),
        [Charge(anyone, attack), Aid(anyone), GetUp(), SetRush(rng.random() < 0.5)],
        [Strike(f.id, attack) for f in known.enemies_of(figure) if rules.engaged_with(known, f)],
        [_cover(rng, state, figure, places)],
        [UsePower(rng.randint(0, 1), anyone, rng.choice(places))],
        [UsePower(0, anyone, state.figures[anyone].at)],
        [HoldFor(key) for key in state.figures],
    ]
    if rng.random() < 0.15:
        return rng.choice(rng.choice([kind for kind in kinds if kind]))
    rng.shuffle(kinds)
    allowed = (c for kind in kinds for c in kind if not rules.check(known, c))
    return next(allowed, Dodge())


def by_the_gm(rng: Random, state: State) -> Command:
    keys, cells = list(state.figures), list(state.terrain.grid.cells())
    if not state.round and rng.random() < 0.3:
        user, anyone = (state.figures[rng.choice(keys)] for _ in range(2))
        return UseInFreeMode(user.id, UsePower(0, anyone.id, anyone.at))
    key, origin, aim = rng.choice([*keys, -1]), *rng.sample(cells, 2)
    affected = [(f.id, effect.name) for f in state.figures.values() for effect in f.effects]
    helper = state.acting or state.figures[keys[0]]
    near = space_of(state).enemies_in_reach(helper, 5) if rng.random() < 0.5 else ()
    victim = rng.choice(near or list(state.figures.values()))
    mortal = replace(victim.stats, cr=None, size="medium")
    troll = replace(mortal, traits={"regeneration": "1/fire"})
    beside = space_of(state).room_near(replace(victim, at=helper.at)) or victim.at
    holder, held = rng.sample([helper.id, victim.id], 2)
    return rng.choice(
        [
            Overrule(replace(victim, stats=mortal, hp=-7, at=helper.at)),
            Overrule(replace(victim, stats=troll, hp=-1, at=beside)),
            LayEffect(held, Effect("seized", "grappled", source=holder)),
            LayEffect(helper.id, Effect("stuck", "entangled", escape=12)),
            LayEffect(key, replace(effect(rng), rounds=rng.choice([None, 0, 1, 2]))),
            LiftEffect(*rng.choice([*affected, (key, EFFECTS[0])])),
            Improvise(power(rng), Template(rng.choice(AREAS), 10, origin, aim)),
            Improvise(power(rng), target=key),
            CallCheck(
                tuple(rng.sample(keys, min(len(keys), rng.randint(0, 3)))),
                rng.choice(get_args(Attribute)),
                rng.choice(list(DIFFICULTIES)),
                rng.random() < 0.3,
            ),
            SetHouseRules(house_rules(rng)),
        ]
    )
