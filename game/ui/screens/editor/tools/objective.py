"""Choosing what the battle is fought for."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.battle.model.objectives import GOALS, MOST_ROUNDS, Goal, Objective
from game.battle.model.state import State
from game.draw.overlays.objectives import objective_marks
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.files.scenarios.objective import OWN_KEYS, missing_area
from game.rules.rounds.objectives import ground_to_hold
from game.ui.kit.gui import Gui
from game.ui.presenters.objectives import task
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Panel
from game.util.words import sentence

_KINDS: dict[Goal | None, str] = {None: "Fight to the finish"}
_KINDS |= {goal: about.title for goal, about in GOALS.items()}
_SIDE_LABELS = {"slay-the-leader": "Whose", "break-through": "Who", "survive": "Who"}


def objective_problem(state: State) -> str | None:
    if not (state.objective and missing_area(state)):
        return None
    if area := state.objective.area:
        return f"The objective is about {area}, which is no longer on the map. Choose another area."
    return "Choose where to break through to. Mark the place with Areas first, if need be."


class ObjectiveTool(Tool):
    label, icon, key = "Objective", "target", "O"

    def hint(self) -> str:
        return "Choose how the battle is won. The last side standing always wins too."

    def draw_under(self, gui: Gui) -> None:
        context = self.context
        previews = Previews(gui.surface, context.camera, context.state, gui.scale)
        for mark in objective_marks(context.state):
            mark.draw(previews)

    def options(self, panel: Panel) -> None:
        state = self.context.state
        objective = state.objective
        panel.dropdown(_KINDS, objective.kind if objective else None, self._choose)
        if objective is None:
            panel.note("It goes on until one side is left, or until the GM ends it.")
            return
        self._add_terms(panel, objective)
        if problem := objective_problem(state):
            panel.note(problem, theme.BAD)
        else:
            panel.note(task(objective))
        if objective.kind == "slay-the-leader":
            panel.note("The leader wears a crown. To choose another, select it and tick Leader.")

    def _add_terms(self, panel: Panel, objective: Objective) -> None:
        gui, state, keys = panel.gui, self.context.state, OWN_KEYS[objective.kind]

        def choice(label: str, key: str, options: dict[Any, str]) -> None:
            now = getattr(objective, key)
            options = options if now in options else options | {now: str(now)}
            panel.labelled(label, lambda r: gui.dropdown(r, options, now, partial(self._set, key)))

        rounds = partial(self._set, "rounds")
        panel.labelled(
            "Rounds", lambda r: gui.stepper(r, objective.rounds, rounds, low=1, high=MOST_ROUNDS)
        )
        if "side" in keys:
            anyone = {} if objective.kind == "survive" else {None: "Every side"}
            sides = {side.name: side.name for side in state.sides}
            choice(_SIDE_LABELS[objective.kind], "side", {**anyone, **sides})
        holds = objective.kind == "hold-ground"
        if "area" in keys:
            usual = ground_to_hold(state.terrain, None).name if holds else "Enemy's home"
            areas = {area.name: sentence(area.name) for area in state.terrain.areas}
            choice("Where", "area", {None: sentence(usual), **areas})
        if "needs" in keys:
            most = objective.rounds if holds else len(state.figures)
            counts = {count: str(count) for count in range(1, most + 1)}
            choice("Points" if holds else "Figures", "needs", {None: "Half", **counts})

    def _choose(self, goal: Goal | None) -> None:
        state = self.context.state
        if goal != (state.objective and state.objective.kind):
            side = state.sides[0].name if goal in ("survive", "break-through") else None
            objective = Objective(goal, GOALS[goal].usual_rounds, side=side) if goal else None
            self.context.change(lambda state: replace(state, objective=objective))

    def _set(self, key: str, value: object) -> None:
        if objective := self.context.state.objective:
            changed = replace(objective, **{key: value})
            self.context.change(lambda state: replace(state, objective=changed))
