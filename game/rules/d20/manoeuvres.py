"""What a trip, a grapple and a bull rush share: the offer, the size limit and the touch attack."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.blows import lands, roll_to_hit
from game.rules.combat.touch import SIZE_MODIFIERS
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import d20_stats, modifier
from game.rules.d20.contests import calls_totals
from game.rules.d20.turn import no_action_left
from game.rules.d20.weapons import is_natural
from game.rules.rulebook import no_such_figure
from game.rules.traits.bodies import is_solid
from game.rules.traits.melee.base import sizes_above
from game.rules.traits.melee.holds import swallower_of

STANDARD = "A standard action"


def offer(
    state: State, command: Callable[[FigureId], Command], verb: str, deed: str, icon: str, key: str
) -> Iterator[Action]:
    figure, _ = state.current()
    if figure.stats.attacks:
        choices = tuple(
            Action(f"{verb} {e.name}", command(e.id), target=e.id, name=f"{deed} {e.name}")
            for e in state.enemies_of(figure)
        )
        spent = _hindered(state)
        yield Action(f"{verb}…", None, STANDARD, icon, key, "figure", choices, refusal=spent)


def unfit(state: State, key: FigureId, verb: str) -> Refusal | None:
    figure, _ = state.current()
    if refusal := no_such_figure(state, key, figure.side):
        return refusal
    target = state.figures[key]
    if not target.is_standing:
        return Refusal("prone", f"{target.name} is down already.")
    if sizes_above(target, figure) > 1:
        return Refusal("too big", f"{target.name} is too big for {figure.name} to {verb}.")
    if bodiless := next((each for each in (figure, target) if not is_solid(each.stats)), None):
        return Refusal("no body", f"{bodiless.name} has no body to get a grip of.")
    return _hindered(state)


def _hindered(state: State) -> Refusal | None:
    figure, _ = state.current()
    if "grappled" in figure.conditions or swallower_of(figure) is not None:
        return Refusal("in a hold", f"{figure.name} is in a hold.")
    return no_action_left(state, "standard")


def bare_hands(figure: Figure, name: str) -> Attack:
    stats = figure.stats
    bonus = d20_stats(stats).base_attack + modifier(stats, "str") + SIZE_MODIFIERS[stats.size]
    limbs = (each.reach for each in stats.attacks if is_natural(each) and not each.is_ranged)
    bare = Attack(name, bonus, Dice(()), natural=True, called=calls_totals(figure))
    return replace(bare, reach=max(limbs, default=bare.reach))


def plan_touch(state: State, key: FigureId, attack: Attack) -> AttackPlan | Refusal:
    """With this attack, for no damage."""
    figure, _ = state.current()
    touch = replace(attack, damage=Dice(()), power=None, extra=(), touch=True)
    toucher = replace(figure, stats=replace(figure.stats, attacks=(touch,)))
    plan = plan_attack(state, toucher, state.figures[key], 0)
    if isinstance(plan, Refusal):
        return plan
    to_hit = tuple(each for each in plan.modifiers if each.to in ("attack", "ac"))
    return replace(plan, modifiers=to_hit, extra=(), threat=None, massive=None)


def touch(state: State, plan: AttackPlan) -> Resolving[tuple[State, bool]]:
    if state.figures[plan.attacker].hidden:
        state = yield ev.Revealed(plan.attacker)
    roll = yield roll_to_hit(state, plan, "attack")
    state, hit = (yield from lands(state, plan)) if plan.result(roll) == "hit" else (state, False)
    state = yield ev.Attacked(plan, roll, "hit" if hit else "miss", plan.target if hit else None)
    return state, hit
