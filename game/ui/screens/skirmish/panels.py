"""The skirmish screen's panels: a card for each side, the objective and the rules."""

import dataclasses
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import GOALS, MOST_ROUNDS
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import theme
from game.files.saves import Terms
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.rules.log.house_rule_guide import ENTRIES
from game.rules.rounds.objectives import MIDDLE, deployment_area, ground_to_hold
from game.rules.rule_sets import RULE_NAMES
from game.rules.setup.deployment_areas import walks_to
from game.ui.forms.house_rules.dialog import draw_house_rules_row
from game.ui.forms.seats import SEAT_HEIGHT, draw_seat
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.menu_item import Action
from game.ui.presenters import objectives as words
from game.ui.shell.app import App
from game.util.words import counted, sentence

Change = Callable[..., object]
"""Takes fields of a `Plan` by name."""


class SideCard(NamedTuple):
    plan: Plan
    number: int
    troops: list[StatBlock]
    total: int
    on_change: Callable[[Entrant], object]
    pick: Action | None
    edit: Action | None
    remove: Action | None

    def draw(self, gui: Gui, rect: Rect) -> None:
        entrant, side = self.plan.entrants[self.number], self.plan.sides[self.number]
        gui.panel(rect, shadow=0)
        inside = padded(rect, gui.px(12), gui.px(7))
        top = cut_top(inside, gui.px(SEAT_HEIGHT - 6), gui.px(4))
        row = cut_bottom(inside, gui.px(36), gui.px(4))
        draw_seat(
            gui, top, self.number, side, entrant.seat,
            lambda seat: self.on_change(dataclasses.replace(entrant, seat=seat)),
        )  # fmt: skip
        for label, icon, action in (
            (f"Take {side} out", "close", self.remove),
            (f"Edit {side}", "edit", self.edit),
        ):
            if action:
                place = cut_right(row, gui.px(38), gui.px(6))
                gui.button(place, label, action, icon=icon)
        if self.pick:
            place = cut_right(row, gui.button_width("Change band"), gui.px(10))
            gui.button(place, "Change band", self.pick)
        self._draw_value(gui, row)
        troop_list = TroopList(self.plan, self.number, self.troops)
        if inside.height < gui.px(64):
            troop_list.draw_tokens(gui, row)
        else:
            troop_list.draw(gui, inside)
            gui.text(row, counted(len(self.troops), "figure"), colour=theme.MUTED)

    def _draw_value(self, gui: Gui, rect: Rect) -> None:
        valuer = self.plan.valuer
        value = valuer.total(self.troops)
        custom = [stats.name for stats in self.troops if stats.custom]
        over = value > self.total
        if over:
            tip = "It is worth more than the agreed total."
            _flag(gui, rect, f"{valuer.text(value - self.total)} over", theme.BAD, tip)
        if custom:
            tip = f"Numbers were typed in for {', '.join(dict.fromkeys(custom))}."
            _flag(gui, rect, f"{len(custom)} custom", theme.WARNING, tip)
        words = f"{valuer.text(value)} of {self.total}"
        place = cut_right(rect, gui.text_width(words, bold=True), gui.px(10))
        gui.area(place, tooltip=f"The band has {valuer.in_both(*self.troops)}.")
        gui.text(place, words, colour=theme.BAD if over else theme.TEXT, bold=True)


class TroopList(NamedTuple):
    """A side's figures, with those that are alike counted together."""

    plan: Plan
    number: int
    troops: list[StatBlock]

    @property
    def _runs(self) -> list[tuple[StatBlock, int]]:
        return [(stats, len(list(run))) for stats, run in groupby(self.troops)]

    def draw_tokens(self, gui: Gui, rect: Rect) -> None:
        """All that there is room for with four sides."""
        runs = self._runs
        step = min(gui.px(32), (rect.width - gui.px(32)) // max(1, len(runs) - 1))
        for stats, count in runs:
            self._draw_unit(gui, cut_left(rect, step), stats, count)

    def draw(self, gui: Gui, rect: Rect) -> None:
        runs, lines = self._runs, rows(rect, max(1, rect.height // gui.px(34)))
        places = [place for line in lines for place in columns(line, 3, gui.gap)]
        if len(runs) > len(places):
            runs, more = runs[: len(places) - 1], runs[len(places) - 1 :]
            gui.text(places[-1], f"and {sum(n for _, n in more)} more", colour=theme.MUTED)
        for place, (stats, count) in zip(places, runs, strict=False):
            self._draw_unit(gui, place, stats, count)
            cut_left(place, gui.px(36))
            gui.text(
                place, _named(stats, count), colour=theme.WARNING if stats.custom else theme.TEXT
            )

    def _draw_unit(self, gui: Gui, place: Rect, stats: StatBlock, count: int) -> None:
        picture = self.plan.pictures.get(stats.picture)
        token = Token(self.number, stats.emblem or stats.name, picture=picture, crop=stats.crop)
        worth = sentence(self.plan.valuer.in_both(stats))
        tip = f"{_named(stats, count)}\n{stats.hp} hp · AC {stats.ac}\n{worth}"
        gui.area(place.copy(), tooltip=tip + "\nCustom" * stats.custom)
        draw_token(gui.surface, token, (place.left + gui.px(14), place.centery), gui.px(28))


def _named(stats: StatBlock, count: int) -> str:
    return f"{count} × " * (count > 1) + stats.name


def _flag(gui: Gui, rect: Rect, words: str, colour: theme.Colour, tip: str) -> None:
    place = cut_right(rect, gui.text_width(words, theme.SMALL, bold=True) + gui.px(16), gui.gap)
    gui.box(padded(place, 0, gui.px(6)), colour)
    gui.area(place, tooltip=tip)
    gui.text(place, words, theme.SMALL, theme.INK, bold=True, align="centre")


def _labelled(gui: Gui, rect: Rect, label: str) -> Rect:
    gui.text(cut_left(rect, gui.px(76)), label, colour=theme.MUTED)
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
