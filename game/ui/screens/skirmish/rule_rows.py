"""The skirmish screen's choices of objective and rules."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import GOALS, MOST_ROUNDS
from game.battle.model.state import State
from game.draw.primitives import theme
from game.files.saves import Terms
from game.rules.log.house_rule_guide import ENTRIES
from game.rules.rounds.objective_areas import MIDDLE, deployment_area, ground_to_hold
from game.rules.rule_sets import RULE_NAMES
from game.rules.setup.deployment_areas import walks_to
from game.ui.forms.house_rules.picker import draw_house_rules_row
from game.ui.forms.skirmish.plan import Plan, usual_objective
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.presenters import objectives as words
from game.ui.shell.app import App
from game.util.words import sentence

Change = Callable[..., object]
"""Takes fields of a `Plan` by name."""


def _labelled(gui: Gui, rect: Rect, label: str, width: int = 76) -> Rect:
    gui.text(cut_left(rect, gui.px(width)), label, colour=theme.MUTED)
    return rect


def walks_text(state: State) -> str:
    """So that the players can see whether the ground favours a side."""
    if state.objective is None or state.objective.kind != "hold-ground":
        return ""
    homes = (deployment_area(state, side.name) for side in state.sides)
    feet = walks_to(state.terrain, ground_to_hold(state.terrain, state.objective.area).cells, homes)
    each = ", ".join("no way" if far is None else f"{far} ft" for far in feet)
    return f"Each side's walk to it: {each}."


def draw_objective_rows(
    gui: Gui, rect: Rect, plan: Plan, state: State | None, walks: str, change: Change
) -> None:
    gui.panel(rect, shadow=0)
    inside, objective = padded(rect, gui.px(12)), plan.objective
    row = cut_top(inside, gui.row, gui.gap)
    gui.stepper(
        cut_right(row, gui.px(170), gui.gap), objective.rounds,
        lambda rounds: change(objective=replace(objective, rounds=rounds)),
        low=1, high=MOST_ROUNDS, unit="round" if objective.rounds == 1 else "rounds",
    )  # fmt: skip
    gui.dropdown(
        _labelled(gui, row, "Objective"), {goal: about.title for goal, about in GOALS.items()},
        objective.kind, lambda goal: change(objective=usual_objective(goal, plan.terrain)),
    )  # fmt: skip
    if objective.kind == "hold-ground":
        row = _labelled(gui, cut_bottom(inside, gui.row), "Ground")
        usual = ground_to_hold(plan.terrain, None).name
        grounds = {None: sentence(usual)} | ({} if usual == MIDDLE else {MIDDLE: MIDDLE})
        gui.dropdown(
            cut_left(row, gui.px(170), gui.px(10)), grounds, objective.area,
            lambda area: change(objective=replace(objective, area=area)),
        )  # fmt: skip
        gui.text(row, walks, theme.SMALL, theme.MUTED)
    if state and state.objective:
        gui.paragraph(inside, words.task(state.objective), theme.SMALL, theme.MUTED)


def draw_rule_rows(
    gui: Gui,
    rect: Rect,
    app: App,
    plan: Plan,
    terms: Terms,
    change: Change,
    agree: Callable[[Terms], object],
) -> None:
    gui.panel(rect, shadow=0)
    first, second, third = rows(padded(rect, gui.px(12)), 3, gui.px(12))
    house = plan.house
    left, right = columns(first, (2, 3), gui.px(20))
    gui.segmented(_labelled(gui, left, "Rules"), RULE_NAMES, plan.rules, lambda r: change(rules=r))
    gui.dropdown(
        _labelled(gui, right, "Initiative"), ENTRIES["initiative"].choices or {}, house.initiative,
        lambda mode: change(house=replace(house, initiative=mode)),
        tooltip=words.INITIATIVES[house.initiative],
    )  # fmt: skip
    draw_house_rules_row(
        gui, _labelled(gui, second, "Using"), app, plan.rules, house,
        lambda chosen: change(house=chosen or HouseRules()), scenario=False,
    )  # fmt: skip
    left, right = columns(third, (2, 3), gui.px(20))
    gui.segmented(
        _labelled(gui, left, "Deploy"), {False: "In turns", True: "Blind"}, terms.blind,
        lambda blind: agree(replace(terms, blind=blind)),
    )  # fmt: skip
    gui.checkbox(
        right, "Undo may take back dice", terms.free_undo,
        lambda free: agree(replace(terms, free_undo=free)),
        tooltip="Otherwise undo stops at the last die rolled, unless everyone agrees.",
    )  # fmt: skip
