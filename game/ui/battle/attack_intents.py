"""What a click on an enemy would do: which attack, and from where."""

from collections.abc import Sequence
from operator import itemgetter

from game.ai.rehearsal import rehearsed
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan
from game.rules.commands import Move, Strike
from game.ui.battle.flight_intents import swooping
from game.ui.battle.intents import Intent, Options, promise_of, risks_in


def attack_on(options: Options, target: Figure, chosen: int | None) -> Intent:
    """The chosen attack, or the most promising. The figure closes in first if it has to."""

    def best() -> Intent:
        level = _attack(options, target, chosen)
        if level.attack and not (level.attack.attack.is_ranged and _prefers_melee(options)):
            return level
        return swooping(options, target, chosen, level) or level

    return options.remembered(("attack", target.id, chosen), best)


def _attack(options: Options, target: Figure, chosen: int | None) -> Intent:
    if loading := _loading_first(options, target, chosen):
        return loading
    left = options.rules.attacks_left(options.view)
    attacks = left if chosen is None else [index for index in left if index == chosen]
    places = [options.via[-1]] if options.via and options.via[-1] in options.near else options.near
    if not options.space.has_cells and not options.via and chosen is None:
        attacks = _first_choices(options, target, attacks)
    if not options.via and (best := options.best_attack(options.figure.at, target, attacks)):
        index, plan = best
        here = _striking(options, Intent(), Strike(target.id, index), plan)
        if here.move and (stepping_back := _stepping_back(options, target, attacks)):
            return stepping_back
        # One whose first weapon is a sword would rather close in than throw something.
        if not (chosen is None and plan.attack.is_ranged and _prefers_melee(options)):
            return here
        melee = [index for index in attacks if not options.figure.stats.attacks[index].is_ranged]
        closing = _closing_in(options, target, melee, places)
        if closing and closing.move and not closing.move.free_attacks:
            return closing
        return here
    return _closing_in(options, target, attacks, places) or _why_not(options, target, chosen)


def _loading_first(options: Options, target: Figure, chosen: int | None) -> Intent | None:
    """A shooter loads and shoots in one click, and does not draw a knife for want of a bolt."""
    index = 0 if chosen is None else chosen
    loading = next((a.command for a in options.actions_for("load") if a.attack == index), None)
    shot = options.best_attack(options.figure.at, target, [index]) if loading else None
    if loading is None or not shot or options.via:
        return None
    if chosen is None and options.rules.engaged_with(options.view, options.figure):
        return None
    load, strike = options.doing(loading), Strike(target.id, index)
    if load.commands:
        after = Options(options.rules, rehearsed(options.rules, options.view, loading))
        if not options.rules.check(after.view, strike):
            move = load.move if load.move and load.move.free_attacks else None
            there = _striking(after, Intent(), strike, shot[1])
            return Intent((loading, strike), move or there.move, shot[1], target)
    return _why_not(options, target, index)


def _striking(options: Options, walk: Intent, strike: Strike, plan: AttackPlan) -> Intent:
    """The walk, if any, and then the attack with whatever that provokes."""
    move = walk.move
    if plan.attack.is_ranged or plan.attack.unarmed:
        _, move = options.following(walk, strike)
    return Intent((*walk.commands, strike), move, plan, options.view.figures[strike.target])


def _stepping_back(options: Options, target: Figure, attacks: Sequence[int]) -> Intent | None:
    """A step from which a shot would provoke no one."""
    steps = [at for at in options.near if len(options.paths[at]) == 1]
    intent = _closing_in(options, target, attacks, steps)
    return intent if intent and intent.move and not intent.move.free_attacks else None


def _first_choices(options: Options, target: Figure, attacks: list[int]) -> list[int]:
    """Anyone in the zone can be either struck or shot, so a figure keeps to its own style."""
    arms = options.figure.stats.attacks
    melee = bool(arms) and _prefers_melee(options)
    melee |= target in options.rules.engaged_with(options.view, options.figure)
    usual = [index for index in attacks if arms[index].is_ranged != melee]
    return usual if options.best_attack(options.figure.at, target, usual) else attacks


def _prefers_melee(options: Options) -> bool:
    return not options.figure.stats.attacks[0].is_ranged


def _closing_in(
    options: Options, target: Figure, attacks: Sequence[int], places: Sequence[Position]
) -> Intent | None:
    ranked = []
    for at in places:
        if best := options.best_attack(at, target, attacks):
            # A 5-ft step leaves a full attack, which is worth more than any better place.
            walks = not options.rules.is_step(options.view, Move(options.paths[at]))
            ranked.append(((walks, -promise_of(best[1]), options.feet[at]), at, best))
    # Free attacks count above all else, but are the slowest to foresee.
    tried = []
    for _, at, (index, plan) in sorted(ranked, key=itemgetter(0)):
        intent = _striking(options, options.move_to(at), Strike(target.id, index), plan)
        assert intent.move is not None
        if not risks_in(intent.move):
            return intent
        tried.append((risks_in(intent.move), intent))
    return min(tried, key=itemgetter(0))[1] if tried else None


def _why_not(options: Options, target: Figure, chosen: int | None) -> Intent:
    attacks = options.figure.stats.attacks
    if not attacks:
        return Intent(target=target, why_not=f"{options.figure.name} has no attack.")
    usable = options.rules.attacks_left(options.view) or range(len(attacks))
    tried = usable if chosen is None else [chosen]
    refusals = [options.rules.check(options.view, Strike(target.id, index)) for index in tried]
    # That the turn is spent explains more than that one weapon falls short.
    order = {"acted": 0, "moved too far": 0, "out of range": 1}
    refusal = min(filter(None, refusals), key=lambda r: order.get(r.name, 2), default=None)
    reason = refusal.reason if refusal else "It cannot attack from that waypoint."
    spare = options.rules.allowance(options.view).with_attack
    is_far = options.space.has_cells and (options.figure.can_fly or not target.height)
    if refusal and refusal.name == "out of reach" and spare and is_far:
        reason = f"{options.figure.name} cannot reach {target.name} in {spare} ft and still attack."
    return Intent(target=target, why_not=reason)
