"""What makes a random figure a monster: traits, other speeds, riders and the bundled powers."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.powers import Covering, Kind, Power, Trigger
from game.battle.model.stats import Attack, CreatureType, ExtraDamage, Reminder
from game.files.units.powers import bundled_powers
from game.rules.traits.registry import TRAITS
from tests.soak.chance import tactics

_D4 = parse_dice("1d4")
_BITE = Attack("bite", 8, parse_dice("1d6"), routine="beast", natural=True)
_NATURAL = _BITE, replace(_BITE, name="claw", count=2), replace(_BITE, name="gore")
"""The attacks that the traits' examples name."""
_TRAITS = [(key, str(trait(trait.example))) for key, trait in TRAITS.items()]
_AILMENTS = (
    Effect("sapped", ability_damage=(("str", parse_dice("3d6")),)),
    Effect("wasted", ability_drain=(("con", _D4),)),
    Effect("drained", levels=1),
    Effect("slain", kills=True),
    Effect("feverish", disease="marsh fever"),
    Effect("alight", each_round=(_D4, "fire"), ends_on_healing=True),
    Effect("stuck", "entangled", escape=12),
    Effect("faded", "invisible", ends_on_attack=True),
    Effect("marked"),
)


def monstrous(rng: Random, figure: Figure) -> Figure:
    stats = figure.stats
    entries = rng.sample(_TRAITS, rng.choice([1, 3, 6, 10]))
    attacks = rng.choice([stats.attacks, _NATURAL, (*_NATURAL[:2], *stats.attacks[:1])])
    stats = replace(
        stats,
        hp=stats.hp + rng.choice([0, 15]),
        attacks=tuple(_armed(rng, attack) for attack in attacks),
        powers=tuple({p.name: p for p in (power(rng) for _ in range(rng.randrange(4)))}.values()),
        traits=dict(entries),
        type=rng.choice([None, "undead", "humanoid", rng.choice(get_args(CreatureType))]),
        immune=tuple(rng.sample(get_args(Kind), rng.choice([0, 2]))),
        fly=rng.choice([0, 0, 0, 20, 60]),
        swim=rng.choice([0, 0, 40]),
        climb=rng.choice([0, 0, 0, 20]),
        burrow=rng.choice([0, 0, 0, 10]),
        reminders=rng.choice([(), (Reminder("Stench", "It reeks."),)]),
    )
    height = rng.choice([0, 5, 20]) if stats.fly else 0
    return replace(figure, stats=stats, hp=stats.hp, height=height)


def power(rng: Random) -> Power:
    blast = replace(tactics.power(rng), area="burst", size=10, range=0)
    spill = replace(blast, name="spill", area=rng.choice(["burst", "wall"]), range=30, lasts=_D4)
    return rng.choice(
        [
            *rng.sample(list(bundled_powers().values()), 4),
            replace(blast, name="miasma", trigger=rng.choice(get_args(Trigger))),
            replace(spill, leaves=rng.choice(get_args(Covering))),
            replace(_ailment(rng), range=30, recharge=_D4, free=rng.random() < 0.3),
        ]
    )


def _ailment(rng: Random) -> Power:
    effect = rng.choice(_AILMENTS)
    dose = Power(
        f"{effect.name} touch",
        save=rng.choice([None, "fortitude"]),
        effect=effect,
        duration=_D4 if effect.lasting_part else None,
    )
    return rng.choice([dose, dose, replace(dose, secondary=dose), replace(dose, also=dose)])


def _armed(rng: Random, attack: Attack) -> Attack:
    changes = rng.choice(
        [
            {},
            {"power": _ailment(rng)},
            {"extra": (ExtraDamage(_D4, rng.choice(["fire", "acid"])),)},
            {"types": ("silver", "magic")},
            {"touch": True},
        ]
    )
    return replace(attack, **changes)
