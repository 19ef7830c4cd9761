"""What random battles try under the d20 rules, in place of the siege tactics."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Trigger
from game.battle.model.state import State
from game.battle.model.stats import D20Stats
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, GetUp, HoldFor, Move, Strike
from game.rules.d20.actions import DropProne
from game.rules.d20.movement import SetGait
from game.rules.d20.readying import Ready, TakeReadied
from game.rules.d20.rounds import Delay
from game.rules.d20.saves import CallSave, Save
from game.rules.d20.weapons import Load
from game.rules.gm.overrides import Overrule
from tests.soak.chance import tactics
from tests.soak.chance.maps import Places
from tests.soak.chance.tactics import legal_plan


def trained(rng: Random, figure: Figure) -> Figure:
    stats = figure.stats
    attacks = tuple(
        replace(
            attack,
            threat=rng.choice([12, 20]),
            critical=rng.randint(2, 3),
            natural=rng.random() < 0.2,
            load=rng.choice([None, "move", "full-round"]),
            unarmed=rng.random() < 0.1,
        )
        for attack in stats.attacks
    )
    numbers = D20Stats(*(rng.randint(-1, 17) for _ in range(4)))
    kind = rng.choice([stats.type, stats.type, stats.type, "undead", "ooze"])
    return replace(
        figure, stats=replace(stats, attacks=attacks, type=kind, d20=rng.choice([None, numbers]))
    )


def before_the_fight(rng: Random, state: State, places: Places) -> Command:
    if state.standing() and rng.random() < 0.4:
        return tactics.walk(rng, state, rng.choice(state.standing()))
    return by_the_gm(rng, state)


def in_a_turn(rng: Random, rules: RuleSet, state: State, places: Places) -> Command:
    """Usually one that is allowed, since most are not at any one moment."""
    known, keys = view(state, state.current()[0].side), list(state.figures)
    anyone, attack = state.figures[rng.choice(keys)], rng.randint(0, 1)
    readied = any(figure.poise.readied for figure in known.figures.values())
    paths = [*rules.safest_paths(known).values()] if readied or state.current()[1].gait else []
    if state.current()[1].gait and paths:
        return Move(rng.choice(paths))
    waylaid = (
        Move(path)
        for path in (paths if readied else ())
        for blow in legal_plan(rules, known, Move(path)).free_attacks
        if blow.plan.free == "readied attack"
    )
    if move := next(waylaid, None):
        return move
    kinds: list[list[Command]] = [
        *tactics.offered(rng, rules, known),
        [Charge(anyone.id, attack), Delay(anyone.id), Load(attack), GetUp(), SetGait(None)],
        [Strike(key, attack) for key in keys],
        [UsePower(attack, anyone.id, rng.choice([anyone.at, rng.choice(places)]))],
        [HoldFor(key) for key in keys],
        [Ready(trigger, attack) for trigger in rng.sample(get_args(Trigger), 3)],
        [TakeReadied(key) for key in keys],
    ]
    if rng.random() < 0.15:
        return rng.choice(rng.choice(kinds))
    rng.shuffle(kinds)
    return next((c for kind in kinds for c in kind if not rules.check(known, c)), DropProne())


def by_the_gm(rng: Random, state: State) -> Command:
    if rng.random() < 0.6:
        return tactics.by_the_gm(rng, state)
    keys = list(state.figures)
    victim = state.figures[rng.choice(keys)]
    return rng.choice(
        [
            Overrule(replace(victim, hp=rng.choice([0, 0, -1]))),
            CallSave(
                tuple(rng.sample(keys, min(len(keys), rng.randint(0, 3)))),
                rng.choice(get_args(Save)),
                rng.randint(0, 30),
            ),
        ]
    )
