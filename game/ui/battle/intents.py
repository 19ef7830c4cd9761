"""What a click would do, worked out before it is made."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from operator import itemgetter
from typing import TypeAlias, cast

from msgspec.structs import replace

from game.ai.flying import striking_heights
from game.ai.rehearsal import rehearsed
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, FreeAttack, MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import RuleSet
from game.board.terrain import DoorId, Ground
from game.draw.primitives.paint_queue import LONG_STEP, PaintJob, finish
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.combat.height import FEET_A_DIE, drop_to
from game.rules.commands import Charge, Fly, Jump, Move, Strike, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name


@dataclass(frozen=True)
class Intent:
    """The commands that a click would give, and the plans that its preview shows."""

    commands: tuple[Command, ...] = ()
    """Empty if it can't be done."""
    move: MovePlan | None = None
    attack: AttackPlan | None = None
    target: Figure | None = None
    door: DoorId | None = None
    why_not: str = ""
    action: Action | None = None
    """The rule set's action that it ends in, if that is aimed at a figure and is no attack."""
    consequences: Sequence[Consequence] = ()


_Ranked: TypeAlias = tuple[tuple[float, ...], Intent]
"""The least rank is the best. Its first part counts the risks."""


class Options:
    """What the acting figure can do in one view, by way of the given waypoints."""

    def __init__(self, rules: RuleSet, view: State, via: Sequence[Position] = ()) -> None:
        self.rules = rules
        self.view = view
        self.via = tuple(via)
        self.figure = view.current()[0]
        self._space = space_of(view)
        self._known: dict[object, Intent] = {}
        self._risky: list[Position] = []
        self._in_range: list[Figure] = []
        self.actions_for = cache(partial(rules.actions, view))

    @cached_property
    def paths(self) -> dict[Position, tuple[Position, ...]]:
        return self.rules.safest_paths(self.view, self.via)

    @cached_property
    def feet(self) -> dict[Position, int]:
        me = self.figure

        @cache  # Paths share their first steps.
        def whole(path: tuple[Position, ...]) -> tuple[int, bool]:
            if not path:
                return 0, self.view.current()[1].odd_diagonal
            feet, odd = whole(path[:-1])
            mover = replace(me, at=path[-2]) if len(path) > 1 else me
            stride = self._space.stride(mover, path[-1], odd)
            assert not isinstance(stride, Refusal)
            return feet + stride.feet, stride.odd_diagonal

        return {at: whole(path)[0] for at, path in self.paths.items()}

    @cached_property
    def near(self) -> list[Position]:
        """Where it can go and still attack."""
        spare = self.rules.allowance(self.view).with_attack
        return [at for at, feet in self.feet.items() if spare is not None and feet <= spare]

    def finding_paths(self) -> PaintJob[None]:
        yield LONG_STEP
        self.rules.threats(self.view)  # The search for paths finds most of this remembered.
        yield LONG_STEP
        _ = self.paths
        yield
        _ = self.near

    @cached_property
    def surveying(self) -> PaintJob[None]:
        """Works out what the map shows of a new turn, which in a crowd is more than a frame."""
        yield from self.finding_paths()
        yield from self._finding_risks()
        attacks = self.rules.attacks_left(self.view)
        for enemy in self.view.enemies_of(self.figure):
            self._in_range += [enemy] * bool(self._attack_from(self.figure.at, enemy, attacks))
            yield

    def _finding_risks(self) -> PaintJob[None]:
        rules, view, (me, turn) = self.rules, self.view, self.view.current()
        enemies, watched = view.enemies_of(me), set(rules.threats(view))
        covered = turn.engaged_at_start or any(e.watch or e.poise.readied for e in enemies)

        @cache
        def provokes(path: tuple[Position, ...]) -> bool:
            if not path or not (covered or watched.intersection((me.at, *path))):
                return False
            # Long paths share their first steps, which are often enough to tell.
            if provokes(path[:-1]):
                return True
            plan = rules.plan_move(view, Move(path))
            return isinstance(plan, MovePlan) and bool(_risks(plan))

        for at, path in self.paths.items():
            self._risky += [at] * provokes(path)
            yield

    @property
    def risky(self) -> list[Position]:
        """Where even the safest path gives a free attack."""
        finish(self.surveying)
        return self._risky

    @property
    def in_range(self) -> list[Figure]:
        """The enemies that it can attack without moving."""
        finish(self.surveying)
        return self._in_range

    def move_to(self, at: Position) -> Intent:
        if at not in self._known:
            self._known[at] = self._move_to(at)
        return self._known[at]

    def going_to(self, at: Position) -> Intent:
        """By a plain move, or else by taking wing or by a jump."""
        key = ("going", at)
        if key not in self._known:
            walk, others = self.move_to(at), [self._taking_off(at), *self._jumps_to(at)]
            self._known[key] = min([walk, *(i for i in others if i.commands)], key=self._bother)
        return self._known[key]

    def _bother(self, intent: Intent) -> tuple[bool, bool, int, int]:
        """A fall that hurts is a last resort."""
        if not (intent.commands and intent.move):
            return True, True, 0, 0
        command, hurts = intent.commands[0], False
        if isinstance(command, Jump):
            edge = replace(self.figure, at=(self.figure.at, *command.path)[-2])
            hurts = drop_to(self.view, edge, command.path[-1]) >= FEET_A_DIE
        return False, hurts, _risks(intent.move), intent.move.feet

    def _taking_off(self, at: Position) -> Intent:
        """For one that walks faster than it flies, and so walks while it can."""
        me = self.figure
        if me.flies or not me.can_fly or self.move_to(at).commands:
            return Intent()
        aloft = self.view.with_figures([replace(me, height=CELL_FEET)])
        path = self.rules.cheapest_path(aloft, (*self.via, at))
        return self.doing(Fly(path, CELL_FEET)) if path else Intent()

    def _jumps_to(self, at: Position) -> list[Intent]:
        me, terrain = self.figure, self.view.terrain
        if not (terrain.heights and isinstance(at, Cell)):
            return []
        edges = (edge for edge in terrain.grid.neighbours(at) if edge in self._ways)
        high = [edge for edge in edges if drop_to(self.view, replace(me, at=edge), at)]
        return [self.doing(Jump((*self._ways[edge], at))) for edge in high]

    @cached_property
    def _ways(self) -> dict[Position, tuple[Position, ...]]:
        """`paths`, and staying where it is."""
        return self.paths if self.via else {self.figure.at: (), **self.paths}

    def _move_to(self, at: Position) -> Intent:
        if refusal := self._space.room_for(self.figure, at):
            on_map = refusal.name == "no footing" and isinstance(at, Cell)
            if on_map and self.view.terrain.ground_at(cast(Cell, at)) == Ground.IMPASSABLE:
                return Intent(why_not="Impassable: it can be seen across, but not entered.")
            return Intent(why_not=refusal.reason)
        path = self.paths.get(at) or self.rules.cheapest_path(self.view, (*self.via, at))
        if path is None:
            return Intent(why_not=f"There is no way to {place_name(self.view, at)}.")
        return self.doing(Move(path))

    def doing(self, command: Command) -> Intent:
        """A command that spends movement."""
        if command not in self._known:
            self._known[command] = self._doing(command)
        return self._known[command]

    def _doing(self, command: Command) -> Intent:
        plan, refusal = (
            self.rules.plan_move(self.view, command),
            self.rules.check(self.view, command),
        )
        return Intent(
            () if refusal else (command,),
            plan if isinstance(plan, MovePlan) else None,
            door=command.door if isinstance(command, UseDoor) else None,
            why_not=refusal.reason if refusal else "",
        )

    def use_door(self, door: DoorId) -> Intent:
        """Works a door, walking up to it first if need be."""
        key = ("door", door)
        if key not in self._known:
            self._known[key] = self._use_door(door)
        return self._known[key]

    def _use_door(self, door: DoorId) -> Intent:
        here = self.doing(UseDoor(door))
        if door in self._space.doors_beside(self.figure):
            return here
        for at in sorted(self.paths, key=self.feet.__getitem__):
            if door in self._space.doors_beside(replace(self.figure, at=at)):
                walk = self.move_to(at)
                after = Options(self.rules, self._after(at))
                there = after.doing(UseDoor(door))
                if walk.move and there.move and there.commands:
                    move = replace(
                        walk.move,
                        feet=walk.move.feet + there.move.feet,
                        free_attacks=_merged(walk.move, there.move),
                        may_attack=there.move.may_attack,
                    )
                    return Intent(walk.commands + there.commands, move, door=door)
                if there.move is None:  # it is the door that refuses, not the distance
                    return there
        return Intent(door=door, why_not=f"{self.figure.name} cannot reach that door this turn.")

    def aim(self, action: Action, choice: Action) -> Intent:
        """One of an action's choices of figure. It walks up first if it has to."""
        if choice.command not in self._known:
            aimed = dataclasses.replace(choice, role=action.role, cost=choice.cost or action.cost)
            self._known[choice.command] = self._aim(aimed)
        return self._known[choice.command]

    def _aim(self, choice: Action) -> Intent:
        command, rules, walk = choice.command, self.rules, Intent()
        assert command is not None and choice.target is not None
        target = self.view.figures[choice.target]
        if isinstance(command, Charge):
            plan = rules.plan_charge(self.view, target.id, command.attack)
            if isinstance(plan, Refusal):
                return Intent(target=target, why_not=plan.reason)
            return Intent((command,), *plan, target)
        if refusal := rules.check(self.view, command):
            if refusal.name != "out of reach":
                return Intent(why_not=refusal.reason, action=choice)
            if not (walk_up := self._walk_up(command)):
                why_not = f"{self.figure.name} cannot reach {target.name} and still act."
                return Intent(why_not=why_not, action=choice)
            walk = walk_up
        there, move = self._following(walk, command)
        results = rules.consequences(there, command)
        return Intent((*walk.commands, command), move, action=choice, consequences=results)

    def _walk_up(self, command: Command) -> Intent | None:
        """The safest walk, and then the shortest, after which the command is allowed."""
        places = (at for at in self.paths if not self.rules.check(self._after(at), command))
        walks = [(w, w.move) for w in map(self.move_to, places) if w.move and w.commands]
        return min(walks, key=lambda w: (_risks(w[1]), w[1].feet))[0] if walks else None

    def _following(self, walk: Intent, command: Command) -> tuple[State, MovePlan | None]:
        """The view after the walk, if any, and its plan with whatever the command then provokes."""
        move = walk.move
        there = self._after(move.path[-1]) if move else self.view
        deed = self.rules.plan_move(there, command)
        if isinstance(deed, MovePlan) and deed.free_attacks:
            move = replace(move, free_attacks=_merged(move, deed)) if move else deed
        return there, move

    def aid_under(self, intent: Intent) -> Intent | None:
        """For the dying ally that a plain move would end on, which is a way of pointing at it."""
        if intent.target or intent.door is not None or not (intent.move and intent.move.path):
            return None
        cells = self._space.cells
        under = set(cells(replace(self.figure, at=intent.move.path[-1])))
        for action in self.actions_for("aid", "finish"):
            for choice in action.choices:
                if choice.target is not None and under & set(
                    cells(self.view.figures[choice.target])
                ):
                    return self.aim(action, choice)
        return None

    def _after(self, at: Position) -> State:
        """The view once the figure has walked there unharmed."""
        turn = self.view.current()[1]
        turn = replace(turn, feet=turn.feet + self.feet[at], stepped=True)
        return replace(self.view.with_figures([replace(self.figure, at=at)]), turn=turn)

    def attack(self, target: Figure, chosen: int | None) -> Intent:
        """With the chosen attack, or the most promising. It closes in first if it has to."""
        key = ("attack", target.id, chosen)
        if key not in self._known:
            level = self._attack(target, chosen)
            self._known[key] = self._swooping(target, chosen, level) or level
        return self._known[key]

    def _swooping(self, target: Figure, chosen: int | None, level: Intent) -> Intent | None:
        """Up or down to strike, if `level`, the best at its own height, is no blow."""
        me, arms = self.figure, self.figure.stats.attacks
        if not ((me.can_fly or me.height) and self._space.has_cells):
            return None
        if level.attack and not (level.attack.attack.is_ranged and self._prefers_melee()):
            return None
        left = self.rules.attacks_left(self.view)
        melee = [n for n in left if chosen in (None, n) and not arms[n].is_ranged]
        reach = max((me.stats.reach_of(arms[n]) for n in melee), default=0)
        tried: list[_Ranked] = []
        for height in striking_heights(self._space, me, target, reach) if melee else ():
            tried += self._swoops_to(height, target, melee) if height != me.height else ()
            if any(not rank[0] for rank, _ in tried):
                break
        rank, swoop = min(tried, key=itemgetter(0), default=((0,), None))
        return None if level.commands and rank[0] else swoop

    def _swoops_to(self, height: Feet, target: Figure, attacks: Sequence[int]) -> list[_Ranked]:
        found: list[_Ranked] = []
        for at, path in self._ways.items():
            if not (best := self._attack_from(at, target, attacks, height)):
                continue
            flight = self.doing(Fly(path or (at,), height))
            if flight.commands and flight.move and flight.move.may_attack:
                overhead = at in self._space.cells(target)
                walks = not self.rules.is_step(self.view, flight.commands[0])
                rank = _risks(flight.move), walks, overhead, -_promise(best[1]), flight.move.feet
                commands = *flight.commands, Strike(target.id, best[0])
                found.append((rank, Intent(commands, flight.move, best[1], target)))
        return found

    def _attack(self, target: Figure, chosen: int | None) -> Intent:
        if loading := self._loading_first(target, chosen):
            return loading
        left = self.rules.attacks_left(self.view)
        attacks = left if chosen is None else [index for index in left if index == chosen]
        places = [self.via[-1]] if self.via and self.via[-1] in self.near else self.near
        if not self._space.has_cells and not self.via and chosen is None:
            attacks = self._first_choices(target, attacks)
        if not self.via and (best := self._attack_from(self.figure.at, target, attacks)):
            index, plan = best
            here = self._striking(Intent(), Strike(target.id, index), plan)
            if here.move and (stepping_back := self._stepping_back(target, attacks)):
                return stepping_back
            # One whose first weapon is a sword would rather close in than throw something.
            if not (chosen is None and plan.attack.is_ranged and self._prefers_melee()):
                return here
            melee = [index for index in attacks if not self.figure.stats.attacks[index].is_ranged]
            closing = self._closing_in(target, melee, places)
            if closing and closing.move and not closing.move.free_attacks:
                return closing
            return here
        return self._closing_in(target, attacks, places) or self._why_not(target, chosen)

    def _loading_first(self, target: Figure, chosen: int | None) -> Intent | None:
        """A shooter loads and shoots in one click, and does not draw a knife for want of a bolt."""
        index = 0 if chosen is None else chosen
        loading = next((a.command for a in self.actions_for("load") if a.attack == index), None)
        shot = self._attack_from(self.figure.at, target, [index]) if loading else None
        if loading is None or not shot or self.via:
            return None
        if chosen is None and self.rules.engaged_with(self.view, self.figure):
            return None
        load, strike = self.doing(loading), Strike(target.id, index)
        if load.commands:
            after = Options(self.rules, rehearsed(self.rules, self.view, loading))
            if not self.rules.check(after.view, strike):
                move = load.move if load.move and load.move.free_attacks else None
                there = after._striking(Intent(), strike, shot[1])
                return Intent((loading, strike), move or there.move, shot[1], target)
        return self._why_not(target, index)

    def _striking(self, walk: Intent, strike: Strike, plan: AttackPlan) -> Intent:
        """The walk, if any, and then the attack with whatever that provokes."""
        move = walk.move
        if plan.attack.is_ranged or plan.attack.unarmed:
            _, move = self._following(walk, strike)
        return Intent((*walk.commands, strike), move, plan, self.view.figures[strike.target])

    def _stepping_back(self, target: Figure, attacks: Sequence[int]) -> Intent | None:
        """A step from which a shot would provoke no one."""
        steps = [at for at in self.near if len(self.paths[at]) == 1]
        intent = self._closing_in(target, attacks, steps)
        return intent if intent and intent.move and not intent.move.free_attacks else None

    def _first_choices(self, target: Figure, attacks: list[int]) -> list[int]:
        """Anyone in the zone can be either struck or shot, so a figure keeps to its own style."""
        arms = self.figure.stats.attacks
        melee = bool(arms) and self._prefers_melee()
        melee |= target in self.rules.engaged_with(self.view, self.figure)
        usual = [index for index in attacks if arms[index].is_ranged != melee]
        return usual if self._attack_from(self.figure.at, target, usual) else attacks

    def _prefers_melee(self) -> bool:
        return not self.figure.stats.attacks[0].is_ranged

    def _attack_from(
        self, at: Position, target: Figure, attacks: Sequence[int], height: Feet | None = None
    ) -> tuple[int, AttackPlan] | None:
        figure, view = replace(self.figure, at=at), self.view
        figure = figure if height is None else replace(figure, height=height)
        if not self._space.has_cells:
            view = view.with_figures([figure])
        else:  # Reach is far quicker to ask about than a whole plan.
            arms, reaches = figure.stats.attacks, partial(self._space.reaches, figure, target)
            attacks = [i for i in attacks if arms[i].is_ranged or reaches(arms[i].reach)]
        plans = [
            (index, plan)
            for index in attacks
            if isinstance(plan := self.rules.plan_attack(view, figure, target, index), AttackPlan)
        ]
        if len(plans) == 1:
            return plans[0]
        return max(plans, key=lambda option: _promise(option[1]), default=None)

    def _closing_in(
        self, target: Figure, attacks: Sequence[int], places: Sequence[Position]
    ) -> Intent | None:
        options = []
        for at in places:
            if best := self._attack_from(at, target, attacks):
                # A 5-ft step leaves a full attack, which is worth more than any better place.
                walks = not self.rules.is_step(self.view, Move(self.paths[at]))
                options.append(((walks, -_promise(best[1]), self.feet[at]), at, best))
        # Free attacks count above all else, but are the slowest to foresee.
        tried = []
        for _, at, (index, plan) in sorted(options, key=itemgetter(0)):
            intent = self._striking(self.move_to(at), Strike(target.id, index), plan)
            assert intent.move is not None
            if not _risks(intent.move):
                return intent
            tried.append((_risks(intent.move), intent))
        return min(tried, key=itemgetter(0))[1] if tried else None

    def _why_not(self, target: Figure, chosen: int | None) -> Intent:
        attacks = self.figure.stats.attacks
        if not attacks:
            return Intent(target=target, why_not=f"{self.figure.name} has no attack.")
        usable = self.rules.attacks_left(self.view) or range(len(attacks))
        tried = usable if chosen is None else [chosen]
        refusals = [self.rules.check(self.view, Strike(target.id, index)) for index in tried]
        # That the turn is spent explains more than that one weapon falls short.
        order = {"acted": 0, "moved too far": 0, "out of range": 1}
        refusal = min(filter(None, refusals), key=lambda r: order.get(r.name, 2), default=None)
        reason = refusal.reason if refusal else "It cannot attack from that waypoint."
        spare = self.rules.allowance(self.view).with_attack
        is_far = self._space.has_cells and (self.figure.can_fly or not target.height)
        if refusal and refusal.name == "out of reach" and spare and is_far:
            reason = (
                f"{self.figure.name} cannot reach {target.name} in {spare} ft and still attack."
            )
        return Intent(target=target, why_not=reason)


def _promise(plan: AttackPlan) -> float:
    """Damage to expect for the target, less that for whoever is in the way."""
    return round((plan.chance("hit") - plan.chance("stray")) * plan.mean_damage, 6)


def _risks(move: MovePlan) -> int:
    return len(move.free_attacks) + sum(peril.plan.power.is_harmful for peril in move.perils)


def _merged(first: MovePlan, second: MovePlan) -> tuple[FreeAttack, ...]:
    struck = {blow.plan.attacker for blow in first.free_attacks}
    return (*first.free_attacks, *(b for b in second.free_attacks if b.plan.attacker not in struck))
