"""What a click would do, worked out before it is made."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import cast

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, FreeAttack, MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import RuleSet
from game.board.terrain import DoorId, Ground
from game.draw.primitives.paint_queue import LONG_STEP, PaintJob, finish
from game.grid.cells import Cell, Feet
from game.rules.commands import Charge, Move, UseDoor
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


class Options:
    """What the acting figure can do in one view, by way of the given waypoints."""

    def __init__(self, rules: RuleSet, view: State, via: Sequence[Position] = ()) -> None:
        self.rules = rules
        self.view = view
        self.via = tuple(via)
        self.figure = view.current()[0]
        self.space = space_of(view)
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
            stride = self.space.stride(mover, path[-1], odd)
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
            self._in_range += [enemy] * bool(self.best_attack(self.figure.at, enemy, attacks))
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
            return isinstance(plan, MovePlan) and bool(risks_in(plan))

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

    def remembered(self, key: object, work_out: Callable[[], Intent]) -> Intent:
        if key not in self._known:
            self._known[key] = work_out()
        return self._known[key]

    def move_to(self, at: Position) -> Intent:
        return self.remembered(at, lambda: self._move_to(at))

    @cached_property
    def ways(self) -> dict[Position, tuple[Position, ...]]:
        """`paths`, and staying where it is."""
        return self.paths if self.via else {self.figure.at: (), **self.paths}

    def _move_to(self, at: Position) -> Intent:
        if refusal := self.space.room_for(self.figure, at):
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
        return self.remembered(command, lambda: self._doing(command))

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
        return self.remembered(("door", door), lambda: self._use_door(door))

    def _use_door(self, door: DoorId) -> Intent:
        here = self.doing(UseDoor(door))
        if door in self.space.doors_beside(self.figure):
            return here
        for at in sorted(self.paths, key=self.feet.__getitem__):
            if door in self.space.doors_beside(replace(self.figure, at=at)):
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
        return self.remembered(choice.command, lambda: self._aim(action, choice))

    def _aim(self, action: Action, choice: Action) -> Intent:
        choice = dataclasses.replace(choice, role=action.role, cost=choice.cost or action.cost)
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
        there, move = self.following(walk, command)
        results = rules.consequences(there, command)
        return Intent((*walk.commands, command), move, action=choice, consequences=results)

    def _walk_up(self, command: Command) -> Intent | None:
        """The safest walk, and then the shortest, after which the command is allowed."""
        places = (at for at in self.paths if not self.rules.check(self._after(at), command))
        walks = [(w, w.move) for w in map(self.move_to, places) if w.move and w.commands]
        return min(walks, key=lambda w: (risks_in(w[1]), w[1].feet))[0] if walks else None

    def following(self, walk: Intent, command: Command) -> tuple[State, MovePlan | None]:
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
        cells = self.space.cells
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

    def best_attack(
        self, at: Position, target: Figure, attacks: Sequence[int], height: Feet | None = None
    ) -> tuple[int, AttackPlan] | None:
        """The index and the plan of the most promising of these attacks from that place."""
        figure, view = replace(self.figure, at=at), self.view
        figure = figure if height is None else replace(figure, height=height)
        if not self.space.has_cells:
            view = view.with_figures([figure])
        else:  # Reach is far quicker to ask about than a whole plan.
            arms, reaches = figure.stats.attacks, partial(self.space.reaches, figure, target)
            attacks = [i for i in attacks if arms[i].is_ranged or reaches(arms[i].reach)]
        plans = [
            (index, plan)
            for index in attacks
            if isinstance(plan := self.rules.plan_attack(view, figure, target, index), AttackPlan)
        ]
        if len(plans) == 1:
            return plans[0]
        return max(plans, key=lambda option: promise_of(option[1]), default=None)


def promise_of(plan: AttackPlan) -> float:
    """Damage to expect for the target, less that for whoever is in the way."""
    return round((plan.chance("hit") - plan.chance("stray")) * plan.mean_damage, 6)


def risks_in(move: MovePlan) -> int:
    return len(move.free_attacks) + sum(peril.plan.power.is_harmful for peril in move.perils)


def _merged(first: MovePlan, second: MovePlan) -> tuple[FreeAttack, ...]:
    struck = {blow.plan.attacker for blow in first.free_attacks}
    return (*first.free_attacks, *(b for b in second.free_attacks if b.plan.attacker not in struck))
