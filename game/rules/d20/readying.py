"""Readying an action for a trigger. Taking it moves the figure's count to that moment."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId, Position, Readied, Trigger
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Choice
from game.battle.model.state import State, Turn
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.battle.protocols.space import Step
from game.grid.cells import Cell
from game.rules.combat.interrupts import Interrupt, InterruptibleAction
from game.rules.d20 import opportunity
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.dying import is_disabled, strain
from game.rules.d20.striking import roll_attack
from game.rules.d20.turn import no_action_left
from game.rules.d20.weapons import unloaded
from game.rules.d20.wording import TRIGGERS
from game.rules.rounds.reordering import count_moved

READIED = "readied attack"
_ON_A_STEP: tuple[Trigger, ...] = ("reach", "sight", "range")


class Ready(Command):
    trigger: Trigger
    attack: int = 0


class TakeReadied(Command):
    """One who waits for its player's word takes one action now, in the middle of another's turn."""

    figure: FigureId


def offer(state: State) -> Iterator[Action]:
    choices = []
    for index, attack in enumerate(state.current()[0].stats.attacks):
        triggers: tuple[Trigger, ...] = ("sight", "range") if attack.is_ranged else ("reach",)
        name, icon = (
            attack.name[:1].upper() + attack.name[1:],
            "bow" if attack.is_ranged else "sword",
        )
        for trigger in (*triggers, "power"):
            label = f"{name}, when {TRIGGERS[trigger]}"
            command = Ready(trigger, index)
            choices.append(Action(label, command, icon=icon, attack=index, name=trigger))
    choices.append(Action("Any one action, when I say", Ready("word"), icon="person"))
    yield Action(
        "Ready an action…", None, "A standard action", "target", "Shift+W", "list", tuple(choices)
    )


def check_ready(state: State, command: Ready) -> Refusal | None:
    figure, turn = state.current()
    if turn.interrupts:
        return Refusal("acted", f"{figure.name} is taking its readied action now.")
    if command.trigger != "word":
        attacks = figure.stats.attacks
        if not 0 <= command.attack < len(attacks):
            return Refusal("no attack", f"{figure.name} has no such attack.")
        ranged = attacks[command.attack].is_ranged
        if command.attack in unloaded(figure):
            return Refusal("unloaded", f"The {attacks[command.attack].name} must be loaded first.")
        if command.trigger != "power" and ranged == (command.trigger == "reach"):
            return Refusal("no attack", f"That needs a {'melee' if ranged else 'ranged'} attack.")
    return no_action_left(state, "standard")


def ready(state: State, command: Ready) -> Resolving[State]:
    figure, _ = state.current()
    yield ev.ActionSpent("ready")
    readied = Readied(command.trigger, command.attack)
    return (yield from happen(ev.PoiseSet(figure.id, replace(figure.poise, readied=readied))))


def offer_readied(state: State) -> list[Action]:
    """For each figure that is waiting for the word."""
    tip = "Its readied action: one move or standard action"
    return [
        Action(f"{figure.name} acts now", take, icon="target", target=figure.id, tip=tip)
        for figure in state.figures.values()
        if figure.poise.readied and state.acting
        if not check_take(state, take := TakeReadied(figure.id))
    ]


def check_take(state: State, command: TakeReadied) -> Refusal | None:
    figure, (acting, turn) = state.figures.get(command.figure), state.current()
    if not figure or not figure.poise.readied or figure.poise.readied.trigger != "word":
        return Refusal("not readied", "No one there is waiting for the word.")
    if figure.id == acting.id:
        return Refusal("own turn", f"{figure.name} must end its turn first.")
    if turn.interrupts:
        return Refusal("interrupted", f"{acting.name}'s readied action must be finished first.")
    return None if figure.can_act else Refusal("helpless", f"{figure.name} cannot act.")


def take_readied(state: State, command: TakeReadied) -> Resolving[State]:
    _, interrupted = state.current()
    state = yield from _spring(state, command.figure)
    turn = Turn(command.figure, state.figures[command.figure].at, interrupts=interrupted)
    return (yield from happen(ev.TurnBegan(turn)))


def _released(figure: Figure) -> ev.PoiseSet:
    return ev.PoiseSet(figure.id, replace(figure.poise, readied=None))


def _spring(state: State, key: FigureId) -> Resolving[State]:
    state = yield _released(state.figures[key])
    return (yield from happen(count_moved(state, key, state.current()[0].id, after=False)))


def _blow(state: State, enemy: Figure, triggers: tuple[Trigger, ...]) -> AttackPlan | None:
    """The enemy's readied attack, if it could be made on the acting figure now."""
    (target, _), readied = state.current(), enemy.poise.readied
    if not readied or readied.trigger not in triggers or not enemy.can_act or target.hidden:
        return None
    if readied.attack in unloaded(enemy):
        return None
    plan = plan_attack(state, enemy, target, readied.attack, READIED)
    if isinstance(plan, Refusal):
        return None
    return None if readied.trigger == "range" and plan.feet > (plan.attack.range or 0) else plan


def after_step(before: State, state: State) -> InterruptibleAction:
    """Those into whose reach, sight or range the step has come."""
    side, figures = before.current()[0].side, before.figures.values()
    enemies = [f for f in figures if f.poise.readied and f.side != side and f.is_standing]
    newly = [enemy.id for enemy in enemies if not _blow(before, enemy, _ON_A_STEP)]
    return (yield from _springing(state, newly, _ON_A_STEP))


def triggering_steps(state: State, places: Collection[Position]) -> Iterator[list[Step]]:
    """For each enemy with an attack readied, the steps among these places that would spring it."""
    mover, grid = state.current()[0], state.terrain.grid
    for enemy in state.enemies_of(mover):
        if enemy.poise.readied:
            moved = ((at, state.with_figures([replace(mover, at=at)])) for at in places)
            exposed = {at for at, there in moved if _blow(there, enemy, _ON_A_STEP)}
            cells = (at for at in exposed if isinstance(at, Cell))
            yield [(by, at) for at in cells for by in grid.neighbours(at) if by not in exposed]


def before_power(state: State) -> InterruptibleAction:
    enemies = [enemy.id for enemy in state.enemies_of(state.current()[0])]
    return (yield from _springing(state, enemies, ("power",)))


def _springing(
    state: State, enemies: list[FigureId], triggers: tuple[Trigger, ...]
) -> InterruptibleAction:
    for key in enemies:
        if plan := _blow(state, state.figures[key], triggers):
            state = yield Interrupt(partial(_missing, plan=plan), partial(_offer, plan=plan))
    return state


def _missing(state: State, plan: AttackPlan) -> Iterator[AttackPlan | ev.Event]:
    enemy = state.figures[plan.attacker]
    yield from (plan, _released(enemy))
    if plan.attack.is_ranged:
        yield from opportunity.spent_out_of_turn(state, enemy.id)
    if is_disabled(enemy):
        yield ev.StatusChanged(enemy.id, "dying")


def _offer(state: State, plan: AttackPlan) -> Resolving[State]:
    enemy, target = state.figures[plan.attacker], state.figures[plan.target]
    prompt = f"{enemy.name} is ready for {target.name}"
    options = plan.attack.name, "keep waiting"
    if (yield Choice("readied", enemy.side, prompt, options, enemy.id)).option:
        return state
    if enemy.hidden:
        state = yield ev.Revealed(enemy.id)
    state = yield from _spring(state, enemy.id)
    if plan.attack.is_ranged:
        state = yield from opportunity.provoke_out_of_turn(state, enemy.id)
    shooter = state.figures[enemy.id]
    if shooter.can_act and shooter.conditions <= enemy.conditions:
        state = yield from roll_attack(state, plan)
    return (yield from strain(state, enemy.id))
