"""What those in a hold may do: escape, hurt, pin, swallow and let go."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import ActionSpent, EffectEnded, EffectSet, TraitUsed
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.contests import Attempt, Contest
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat import effects
from game.rules.combat.close_combat import CloseCombat, Rakes, further_blow
from game.rules.rulebook import Rule, deed, no_such_figure
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import mean_of
from game.rules.traits.melee.blood_drain import BloodDrain
from game.rules.traits.melee.constrict import constrict, crushing
from game.rules.traits.melee.engulf import Engulf
from game.rules.traits.melee.grab import Grab
from game.rules.traits.melee.hold_attack import HoldAttack
from game.rules.traits.melee.rake import Rake
from game.rules.traits.melee.swallow import Swallow

Aim: TypeAlias = Literal["swallow", "hurt", "pin", "escape"]

_BARE_HANDS = {
    "small": "1d2", "medium": "1d3", "large": "1d4", "huge": "1d6", "gargantuan": "1d8",
    "colossal": "2d6",
}  # fmt: skip
_OFFERS: dict[Aim, tuple[str, str, str, str]] = {
    "swallow": ("Swallow", "swallows", "swallowed", "Shift+O"),
    "hurt": ("Hurt", "wrenches", "grappled", "Shift+U"),
    "pin": ("Pin", "pins", "pinned", "Shift+N"),
    "escape": ("Escape", "struggles to get free of", "get-up", "Shift+E"),
}
_ROUNDS_SPARED = 2


class Wrestle(Command):
    aim: Aim
    other: FigureId


class LetGo(Command):
    pass


def _unfit(figure: Figure, other: Figure, aim: Aim) -> Refusal | None:
    """Whatever it has done this turn."""
    is_holder = holds.prey_of(figure) == other.id and not figure.effect(holds.ATTACHED)
    if aim == "escape":
        allowed = holds.has_hold_of(other, figure)
    elif aim == "hurt":
        is_held = holds.prey_of(other) == figure.id and not other.effect(holds.ATTACHED)
        allowed = is_holder or is_held
    elif aim == "swallow":
        gullet = Swallow.of(figure)
        allowed = is_holder and gullet is not None and gullet.can_take(figure, other)
    else:
        allowed = is_holder
    if allowed and (aim == "escape" or figure.can("attack")):
        return None
    return Refusal("no hold", f"{figure.name} cannot {aim} {other.name} as things stand.")


@dataclass(frozen=True)
class Wrestling:
    melee: CloseCombat

    def rules(self) -> tuple[Rule, ...]:
        return (
            deed(
                Wrestle, self._check, self._wrestle, role="manoeuvre", offer=self._offer,
                consequences=self._consequences,
            ),
            deed(LetGo, _check_letting_go, _let_go, role="drop", offer=_offer_letting_go),
        )  # fmt: skip

    def grip(self, state: State, figure: Figure) -> Attack:
        """What it hurts with in a hold: the attack that it grabs with, or else its bare hands."""
        grab = Grab.of(figure)
        if weapon := grab and grab.weapon(figure):
            return replace(weapon, name=f"the {weapon.name}")
        dice = parse_dice(_BARE_HANDS.get(figure.stats.size, "1"))
        dice = replace(dice, bonus=dice.bonus + self.melee.strength(state, figure))
        return Attack("the wrestling", 0, dice, unarmed=True, types=("bludgeoning",))

    def mean_harm(self, state: State, figure: Figure) -> float:
        return sum(map(mean_of, (self.grip(state, figure), *crushing(figure))))

    def hurt(self, state: State, figure: Figure, other: Figure) -> Resolving[State]:
        rules = self.melee.powers
        state = yield from rules.wound(state, self.grip(state, figure), figure, [other])
        return (yield from constrict(rules, state, figure, other))

    def _contest(self, state: State, command: Wrestle) -> Contest:
        figure, other = state.current()[0], state.figures[command.other]
        attempt = Attempt("escape" if command.aim == "escape" else "hold", figure, other)
        return self.melee.powers.contest(state, attempt)

    def _offer(self, state: State) -> Iterator[Action]:
        """What does most harm comes first."""
        figure, _ = state.current()
        pairs = [pair for pair in holds.holds_in(state) if figure in pair]
        others = [victim if holder is figure else holder for holder, victim in pairs]
        aims = get_args(Aim)
        for aim in sorted(aims, key="pin".__ne__) if BloodDrain.of(figure) else aims:
            verb, name, icon, key = _OFFERS[aim]
            for other in (other for other in others if not _unfit(figure, other, aim)):
                command = Wrestle(aim, other.id)
                label = f"{verb} {other.name}: {self._contest(state, command).chance:.0%}"
                yield Action(
                    label, command, self.melee.cost, icon, key, name=f"{name} {other.name}",
                    button=verb * (aim != "pin"), tip=f"{self.melee.cost}. {label}",
                )  # fmt: skip

    def _check(self, state: State, command: Wrestle) -> Refusal | None:
        figure, _ = state.current()
        return (
            no_such_figure(state, command.other, figure.side)
            or _unfit(figure, state.figures[command.other], command.aim)
            or self.melee.no_action_left(state)
        )

    def _consequences(self, state: State, command: Wrestle) -> list[Consequence]:
        figure, other = state.current()[0], state.figures[command.other]
        chance = self._contest(state, command).chance
        if command.aim == "hurt":
            harm = Consequence("to hurt it", chance, other.id, None, self.mean_harm(state, figure))
            return [harm, *map(further_blow, self.melee.rakes(state, other, _rakes(figure)))]
        if command.aim == "pin":
            damage = drain.worth(other) if (drain := BloodDrain.of(figure)) else 0
            return [Consequence("to pin it", chance, other.id, _pinned_by(figure), damage)]
        if command.aim == "swallow":
            damage = self.mean_harm(state, figure) + _digestion(figure) * _ROUNDS_SPARED
            return [Consequence("to swallow it", chance, other.id, _inside(figure), damage)]
        spared = _harm_a_round(other, figure) * _ROUNDS_SPARED
        effect = next((each for each in figure.effects if each.source == other.id), None)
        return [Consequence("to get free", chance, figure.id, effect, -spared, ends=True)]

    def _wrestle(self, state: State, command: Wrestle) -> Resolving[State]:
        figure, other = state.current()[0], state.figures[command.other]
        state = yield ActionSpent("wrestle")
        state, margin = yield from self._contest(state, command).roll(state)
        if margin is None:
            state = yield TraitUsed(figure.id, "struggles in vain with", other.id)
        elif command.aim == "escape":
            state = yield from _escape(state, figure, other)
        else:
            state = yield TraitUsed(figure.id, _OFFERS[command.aim][1], other.id)
            state = yield from self._win(state, figure, other, command.aim)
        if command.aim == "hurt":
            state = yield from self.melee.rake(state, other, _rakes(figure))
        return state

    def _win(self, state: State, figure: Figure, other: Figure, aim: Aim) -> Resolving[State]:
        if aim == "pin":
            state = yield from effects.give(state, other.id, _pinned_by(figure))
            if drain := BloodDrain.of(figure):
                victim = state.figures[other.id]
                state = yield from drain.drink(self.melee.powers, state, figure, victim)
            return state
        state = yield from self.hurt(state, figure, other)
        if aim == "swallow" and state.figures[other.id].is_living:
            state = yield from holds.release(state, figure, other)
            state = yield EffectSet(other.id, _inside(figure))
        return state


def _rakes(figure: Figure) -> Rakes:
    return (Rake,) if holds.prey_of(figure) is None else (Rake, HoldAttack)


def _pinned_by(holder: Figure) -> Effect:
    return Effect(holds.PINNED, "pinned", rounds=1, source=holder.id)


def _inside(holder: Figure) -> Effect:
    return Effect(holds.SWALLOWED, "swallowed", source=holder.id)


def _harm_a_round(holder: Figure, victim: Figure) -> float:
    if holds.swallower_of(victim) == holder.id:
        return _digestion(holder)
    if holder.effect(holds.ATTACHED):
        return 0  # It would only fasten on again.
    return sum(map(mean_of, crushing(holder)))


def _digestion(figure: Figure) -> float:
    trait = Swallow.of(figure) or Engulf.of(figure)
    return sum(map(mean_of, trait.digestion())) if trait else 0


def _escape(state: State, figure: Figure, holder: Figure) -> Resolving[State]:
    """From a pin to a plain hold, and from the gullet to the jaws if they are empty."""
    if (pin := figure.effect(holds.PINNED)) and pin.source == holder.id:
        yield TraitUsed(figure.id, "breaks the pin of", holder.id)
        return (yield from happen(EffectEnded(figure.id, pin.name)))
    to_its_jaws = figure.effect(holds.SWALLOWED) and holds.prey_of(holder) is None
    words = "climbs back into the jaws of" if to_its_jaws else "gets free of"
    yield TraitUsed(figure.id, words, holder.id)
    state = yield from holds.release(state, holder, figure)
    return (yield from holds.take_hold(state, holder, figure)) if to_its_jaws else state


def _prey(state: State) -> Figure | None:
    key = holds.prey_of(state.current()[0])
    return None if key is None else state.figures.get(key)


def _offer_letting_go(state: State) -> Iterator[Action]:
    if prey := _prey(state):
        yield Action(f"Let go of {prey.name}", LetGo(), "No action", "get-up")


def _check_letting_go(state: State, command: LetGo) -> Refusal | None:
    return None if _prey(state) else Refusal("no hold", f"{state.current()[0].name} holds no one.")


def _let_go(state: State, command: LetGo) -> Resolving[State]:
    figure, prey = state.current()[0], _prey(state)
    assert prey is not None
    yield TraitUsed(figure.id, "lets go of", prey.id)
    return (yield from holds.release(state, figure, prey))
