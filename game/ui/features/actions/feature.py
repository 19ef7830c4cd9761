"""The actions' menu, buttons and gestures, and the marks that they leave on the mat."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.questions import Choice
from game.battle.protocols.actions import Action
from game.draw.overlays.covered_areas import CoveredAreasMark
from game.draw.overlays.previews import Mark, percent
from game.draw.overlays.tactics import BlowMark, RisksMark, TagMark, TargetMark
from game.draw.primitives import theme
from game.grid.cells import Point
from game.rules.commands import CoverArea, Walk
from game.rules.gm.overrides import Overrule
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Options
from game.ui.battle.picking import figure_at
from game.ui.features.actions.covering import CoverTool
from game.ui.features.actions.menu import ActionMenu
from game.ui.features.actions.targeting import ActionTool, weapons
from game.ui.features.actions.walking import WalkTool
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem


class ActionsFeature(BattleFeature):
    """Offers whatever `RuleSet.actions` and `RuleSet.reactions` list, and ambushes."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._kept: ActionMenu | None = None
        self._waited_at: object = None

    def _menu(self, options: Options) -> ActionMenu:
        if self._kept is None or self._kept.options is not options:
            self._kept = ActionMenu(self.context, options)
        return self._kept

    def update(self, seconds: float) -> None:
        if isinstance(self.context.tool, ActionTool) and self.context.tool.is_stale:
            self.context.use(None)
        # The computer stops before each turn and after each move, for the word to be given.
        match = self.context.match
        turn = match.state.turn
        moment = turn and (match.state.round, turn.figure, turn.feet)
        if moment != self._waited_at and match.awaits_computer and self._reactions():
            match.paused, self._waited_at = True, moment

    def draw_turn_buttons(self, gui: Gui, row: Rect, options: Options) -> None:
        menu, opener = self._menu(options), cut_right(row, gui.button_width("Tactics"), gui.gap)
        gui.button(opener, "Tactics", gui.menu(opener, menu.items))
        menu.beside = Rect(row.right, row.top - gui.px(10), 1, row.height)
        for label, item, tooltip in menu.buttons:
            gui.button(
                cut_right(row, gui.button_width(label, item.icon), gui.gap), label, item.action,
                icon=item.icon, key=item.key, selected=item.checked, tooltip=tooltip,
            )  # fmt: skip

    def map_items(self, click: Click) -> list[MenuItem]:
        options, figure = self.context.orders.options, figure_at(self.context.shown, click.point)
        if figure and options and figure.id in options.view.figures:
            return list(self._menu(options).items_for(figure))
        return self._ambush_items(figure) if figure and self._in_free_mode else []

    # Out of turn

    def _reactions(self) -> list[Action]:
        """Of those whom someone at this window may tell to act now."""
        match = self.context.match
        known = match.shown(match.state).figures
        offered = () if match.battle.pending else match.battle.rules.reactions(match.state)
        return [a for a in offered if a.target in known and match.is_person(known[a.target])]

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        corner = rail.right + gui.px(12), rail.bottom + gui.px(4)
        for nth, action in enumerate(self._reactions()):
            size = gui.button_width(action.label, action.icon), gui.row
            button = Rect((0, 0), size).move_to(bottomleft=corner)
            gui.button(
                button, action.label, partial(self.context.give, *action.commands()),
                icon=action.icon, style="primary", key=None if nth else "Shift+A",
                tooltip=f"{action.tip}.",
            )  # fmt: skip
            corner = button.left, button.top - gui.gap

    # Free mode

    @property
    def _in_free_mode(self) -> bool:
        match = self.context.match
        idle = match.gm and not match.state.round and not match.battle.pending
        return idle and Walk in match.battle.rules.commands

    def _is_awaited(self, figure: Figure) -> bool:
        enemies = self.context.match.state.enemies_of(figure)
        return figure.can_act and any(enemy.watch for enemy in enemies)

    def _ambush_items(self, figure: Figure) -> list[MenuItem]:
        context, match = self.context, self.context.match
        items = []
        if self._is_awaited(figure):
            items.append(MenuItem("Walk…", lambda: context.use(WalkTool(context, figure)), "boot"))
        allowed = CoverArea in match.battle.rules.commands and match.state.house.pass_through_fire
        if allowed and figure.can_act and (bows := weapons(figure, ranged=True)):
            label = "Move its ambush…" if figure.watch else "Set an ambush…"
            # Whatever area is picked, it can hit the ground at its own feet.
            at_its_feet = CoverArea(figure.at, bows[0], figure=figure.id)
            refusal = match.battle.rules.check(match.state, at_its_feet)
            why_not = refusal.reason if refusal else None
            items.append(
                MenuItem(label, partial(self._aim_ambush, figure), "target", disabled=why_not)
            )
        if figure.watch:
            lift = partial(context.give, Overrule(replace(figure, watch=None)))
            items.append(MenuItem("Call off its ambush", lift, "eraser"))
        return items

    def _aim_ambush(self, figure: Figure) -> None:
        self.context.use(CoverTool(self.context, figure))

    def tool_for_drag(self, figure: Figure, grip: Point) -> Tool | None:
        """Dragging a figure that an ambush awaits walks it."""
        places = pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        walks = self._in_free_mode and self._is_awaited(figure) and not places
        return WalkTool(self.context, figure, dragged=True) if walks else None

    # The mat

    def marks(self) -> Sequence[Mark]:
        context = self.context
        figures = context.shown.figures.values()
        covered: list[Mark] = []
        if any(figure.watch for figure in figures):
            pointed = context.point and figure_at(context.shown, context.point)
            covered.append(CoveredAreasMark(pointed.id if pointed and pointed.watch else None))
        ready = [TagMark(f, "Ready", theme.ACCENT, "target") for f in figures if f.poise.readied]
        if context.playback.state or context.tool:
            return [*covered, *ready]
        return [*covered, *self._offered_shot(), *self._pointed_at(), *ready, *self._rising()]

    def _rising(self) -> list[Mark]:
        """What getting up or a change of height would provoke, while the pointer is off the map."""
        options = self.context.orders.options
        if options is None or self.context.point is not None:
            return []
        actions = options.actions_for("stand", "fly")
        rising = (options.doing(c) for a in actions for c in a.commands())
        return [RisksMark(options.figure, up.move) for up in rising if up.commands and up.move]

    def _offered_shot(self) -> list[Mark]:
        battle = self.context.match.battle
        state, question = battle.state, self.context.match.question
        is_offered = isinstance(question, Choice) and question.kind == "pass-through"
        if not (is_offered and question and battle.pending) or question.figure is None:
            return []
        command, shooter = battle.pending.command, state.figures[question.figure]
        mover = state.figures[command.figure] if isinstance(command, Walk) else state.current()[0]
        plan = battle.rules.shot_at(state, shooter, mover)
        assert plan is not None
        marks: list[Mark] = [BlowMark(plan, shooter.at), TargetMark(mover, theme.BAD)]
        if not plan.attack.called:
            drop = plan.chance_to_drop(battle.rules.hit_points_to_fall(state, mover))
            odds = f"{percent(plan.chance('hit'))} to hit · {percent(drop)} to drop it"
            marks.append(TagMark(mover, odds, theme.TEXT, "bow"))
        return marks

    def _pointed_at(self) -> list[Mark]:
        intent, options = self.context.pointed_at, self.context.orders.options
        if options is None or intent is None:
            return []
        if (aid := intent.action) and aid.target is not None:
            other = options.view.figures[aid.target]
            colour, icon = (theme.BAD, "burst") if aid.role == "finish" else (theme.GOOD, "heart")
            return [TargetMark(other, colour), TagMark(other, aid.button or "Aid", colour, icon)]
        if not (intent.commands and intent.move and intent.move.save):
            return []
        space, mover = space_of(options.view), options.figure
        for to in intent.move.path:
            rough, mover = space.ruggedness(mover, to) is not None, replace(mover, at=to)
            if rough:
                break
        return [TagMark(mover, percent(intent.move.save.chance), theme.WARNING, "rush")]
