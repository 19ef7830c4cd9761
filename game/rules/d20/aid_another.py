"""Aid another: an attack roll against AC 10, for +2 on a friend's next blow or against a foe's."""

from collections.abc import Iterator

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import Effect
from game.battle.model.figure import FigureId
from game.battle.model.plans import D20, AttackPlan, CheckPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat import effects
from game.rules.combat.blows import free_attacks
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.contests import roll_for
from game.rules.d20.reach_and_flanking import threatens
from game.rules.d20.turn import no_action_left
from game.rules.rulebook import deed, no_such_figure
from game.rules.spaces.registry import space_of

AIDED, COVERED = "aided", "covered by a friend"
_AC, _BONUS = 10, 2


class AidAnother(Command):
    friend: FigureId
    foe: FigureId
    defence: bool = False


def spent_on(state: State, plan: AttackPlan) -> Iterator[ev.EffectEnded]:
    for key, name, other in (
        (plan.attacker, AIDED, plan.target),
        (plan.target, COVERED, plan.attacker),
    ):
        if (aid := state.figures[key].effect(name)) and other in aid.against:
            yield ev.EffectEnded(key, name)


def _plan(state: State, command: AidAnother) -> CheckPlan | Refusal:
    """Whatever the helper has done this turn."""
    figure, friend, foe = (
        state.current()[0],
        state.figures[command.friend],
        state.figures[command.foe],
    )
    if (
        friend.side != figure.side
        or friend is figure
        or not (friend.is_standing and foe.is_standing)
    ):
        return Refusal("no figure", "Choose a friend and a foe who are both in the fight.")
    if not (threatens(state, foe, friend) or threatens(state, friend, foe)):
        return Refusal("not engaged", f"{foe.name} is not fighting {friend.name}.")
    plans = next(free_attacks(plan_attack, state, foe, [figure], ""), [])
    if not plans:
        return Refusal("too far", f"{figure.name} cannot strike at {foe.name}.")
    plan = max(plans, key=lambda each: each.bonus)
    bonus = plan.attack.bonus
    needs = min(D20[-1] + bonus, max(D20[1] + bonus, _AC - plan.situation))
    return CheckPlan(figure.id, f"tries to aid {friend.name}", f"AC {_AC}", needs, bonus=bonus)


def _gift(state: State, command: AidAnother) -> Effect:
    """Aid against one foe adds up."""
    name, against = COVERED if command.defence else AIDED, (command.foe,)
    old = state.figures[command.friend].effect(name)
    bonus = _BONUS + (old.attack + old.ac if old and old.against == against else 0)
    attack, ac = (0, bonus) if command.defence else (bonus, 0)
    return Effect(name, attack=attack, ac=ac, rounds=1, against=against)


def _offer(state: State) -> Iterator[Action]:
    (figure, _), space, choices = state.current(), space_of(state), list[Action]()
    for foe in space.enemies_in_reach(figure, figure.stats.reach):
        for friend in state.enemies_of(foe):
            if isinstance(plan := _plan(state, AidAnother(friend.id, foe.id)), CheckPlan):
                for defence, gain in enumerate(("to hit", "AC against")):
                    label = f"{friend.name}, {_BONUS:+d} {gain} {foe.name}: {plan.chance:.0%}"
                    command, name = (
                        AidAnother(friend.id, foe.id, bool(defence)),
                        f"aids {friend.name}",
                    )
                    choices.append(
                        Action(label, command, icon="shield" if defence else "sword", name=name)
                    )
    no_one = Refusal("not engaged", f"No foe in {figure.name}'s reach is fighting a friend.")
    yield Action(
        "Aid another…", None, "A standard action", "heart", "Shift+J", "list", tuple(choices),
        refusal=None if choices else no_one,
    )  # fmt: skip


def _check(state: State, command: AidAnother) -> Refusal | None:
    side = state.current()[0].side
    plan = (
        no_such_figure(state, command.friend, side)
        or no_such_figure(state, command.foe, side)
        or no_action_left(state, "standard")
        or _plan(state, command)
    )
    return plan if isinstance(plan, Refusal) else None


def _consequences(state: State, command: AidAnother) -> list[Consequence]:
    plan = _plan(state, command)
    if isinstance(plan, Refusal):
        return []
    return [Consequence("to aid it", plan.chance, command.friend, _gift(state, command))]


def _aid(state: State, command: AidAnother) -> Resolving[State]:
    (figure, _), plan = state.current(), _plan(state, command)
    assert isinstance(plan, CheckPlan)
    if figure.hidden:
        yield ev.Revealed(figure.id)
    yield ev.ActionSpent("aid another")
    roll = yield roll_for(figure, plan.bonus, plan.title, plan.needs)
    state = yield from happen(ev.Checked(plan, roll, aided := plan.succeeds(roll), None))
    if aided:
        deed = "covers" if command.defence else "makes an opening for"
        yield ev.TraitUsed(figure.id, deed, command.friend)
        state = yield effects.given(state, command.friend, _gift(state, command))
    return state


AID_ANOTHER = deed(
    AidAnother, _check, _aid, role="manoeuvre", offer=_offer, consequences=_consequences
)
