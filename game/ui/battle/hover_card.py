"""The card beside the pointer: every consequence of a click, before it is made."""

from typing import NamedTuple

from pygame import Rect

from game.battle.figure import Figure
from game.battle.plans import AttackPlan, MovePlan
from game.battle.rule_set import RuleSet
from game.battle.state import State
from game.draw import theme
from game.draw.previews import percent
from game.draw.theme import Colour
from game.grid.cells import Cell
from game.rules.common.commands import HoldFor
from game.ui.battle.intents import Intent
from game.ui.battle.words import attack_summary, ground_summary, sentence, state_of
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_right, cut_top, padded

_WIDEST = 264


class Row(NamedTuple):
    words: str
    value: str = ""
    colour: Colour = theme.MUTED
    bold: bool = False


class Odds(NamedTuple):
    chances: tuple[tuple[str, float, Colour], ...]


Part = Row | Odds | None
"""None is a dividing line."""


def intent_card(rules: RuleSet, view: State, intent: Intent) -> list[Part]:
    parts: list[Part] = []
    if intent.attack and intent.target:
        parts += _attack_parts(rules, view, intent.attack, intent.target)
    elif intent.target:
        parts += figure_card(intent.target)
    elif intent.door is not None:
        verb = "Close" if intent.door in view.open_doors else "Open"
        parts.append(
            Row(
                f"{verb} the door",
                f"{intent.move.feet} ft" if intent.move else "",
                theme.TEXT,
                True,
            )
        )
    elif intent.commands and isinstance(hold := intent.commands[0], HoldFor):
        parts += figure_card(view.figures[hold.ally])
        parts += [None, Row("Tied on initiative: click to go first", colour=theme.ACCENT)]
    if intent.why_not:
        return _joined(parts, [Row(intent.why_not, colour=theme.WARNING)])
    return _joined(parts, _move_rows(rules, view, intent, intent.move) if intent.move else [])


def _joined(first: list[Part], second: list[Part]) -> list[Part]:
    return [*first, None, *second] if first and second else first or second


def _attack_parts(rules: RuleSet, view: State, plan: AttackPlan, target: Figure) -> list[Part]:
    attack = plan.attack
    title = Row(f"{sentence(attack.name)} on {target.name}", "", theme.TEXT, True)
    parts: list[Part] = [title]
    if not attack.called:
        drop = plan.chance_to_deal(rules.hit_points_to_fall(view, target))
        chances = [("to hit", plan.chance("hit"), theme.GOOD), ("to drop it", drop, theme.TEXT)]
        if plan.bystanders:
            side = view.figures[plan.attacker].side
            friends = [view.figures[who].side == side for who in plan.bystanders]
            stray = plan.chance("stray") * sum(friends) / len(friends)
            chances.append(("hits a friend", stray, theme.BAD))
        parts += [Odds(tuple(chances)), None, Row("Attack bonus", f"{attack.bonus:+d}")]
    for modifier in plan.modifiers:
        colour = theme.GOOD if (modifier.value > 0) == (modifier.to == "attack") else theme.WARNING
        value = f"{modifier.value:+d}{' AC' if modifier.to == 'ac' else ''}"
        parts.append(Row(sentence(modifier.rule), value, colour))
    if attack.is_ranged:
        parts.append(Row("Distance", f"{plan.feet} ft{'' if plan.cover else ', no cover'}"))
    if attack.called:
        parts.append(Row(f"Against AC {plan.ac}", f"needs a total of {plan.ac - plan.situation}"))
    else:
        least = min(plan.always_hits, max(plan.always_misses + 1, plan.ac - plan.bonus))
        parts.append(Row(f"{plan.bonus:+d} against AC {plan.ac}", f"needs {least}+", theme.TEXT))
        parts.append(Row(f"Damage {attack.damage}", f"{target.hp} of {target.stats.hp} hp left"))
    return parts


def _move_rows(rules: RuleSet, view: State, intent: Intent, move: MovePlan) -> list[Part]:
    rows: list[Part] = []
    if intent.attack:
        rows.append(Row("Moves up first", f"{move.feet} ft", theme.TEXT))
    elif move.path and intent.door is None and isinstance(end := move.path[-1], Cell):
        ground = ground_summary(view.terrain.ground_at(end))
        rows += [Row(ground)] if ground else []
    if not move.may_attack and rules.attacks_left(view):
        rows.append(Row("A full move: no attack after it", colour=theme.ACCENT))
    for blow in move.free_attacks:
        words = f"{sentence(blow.plan.free)} from {view.figures[blow.plan.attacker].name}"
        odds = f"{percent(blow.plan.chance('hit'))}, {blow.plan.attack.damage}"
        rows.append(Row(words, "" if blow.plan.attack.called else odds, theme.BAD))
    return rows


def figure_card(figure: Figure) -> list[Part]:
    stats = figure.stats
    parts: list[Part] = [Row(figure.name, figure.side, theme.TEXT, True)]
    if state := state_of(figure):
        parts.append(Row(state, colour=theme.WARNING))
    parts.append(Row(f"{figure.hp} of {stats.hp} hp", f"AC {stats.ac} · {stats.speed} ft"))
    return parts + [Row(sentence(each.name), attack_summary(each)) for each in stats.attacks]


def draw_card(gui: Gui, parts: list[Part], beside: Rect, avoid: list[Rect], within: Rect) -> None:
    """Next to `beside`, on the side where it covers least of `avoid`."""
    if not parts:
        return
    pad = gui.px(11)
    width = min(gui.px(_WIDEST), max(_natural_width(gui, part) for part in parts))
    heights = [_height(gui, part, width) for part in parts]
    card = Rect(0, 0, width + 2 * pad, sum(heights) + 2 * gui.gap)
    spots = [
        card.move_to(midleft=beside.midright).clamp(within),
        card.move_to(midright=beside.midleft).clamp(within),
        card.move_to(bottomleft=beside.midright).clamp(within),
        card.move_to(topleft=beside.midright).clamp(within),
        card.move_to(bottomright=beside.midleft).clamp(within),
        card.move_to(topright=beside.midleft).clamp(within),
        card.move_to(midbottom=beside.midtop).clamp(within),
        card.move_to(midtop=beside.midbottom).clamp(within),
    ]
    card = min(spots, key=lambda spot: sum(_overlap(spot, rect) for rect in [beside] * 9 + avoid))
    gui.box(card, theme.faded(theme.PANEL, 0.96), theme.BORDER, radius=theme.RADIUS, shadow=8)
    inside = padded(card, pad, gui.gap)
    for part, height in zip(parts, heights, strict=True):
        _draw_part(gui, cut_top(inside, height), part)


def _overlap(a: Rect, b: Rect) -> int:
    return a.clip(b).width * a.clip(b).height


def _size(row: Row) -> int:
    return theme.BODY if row.bold else theme.SMALL


def _value_width(gui: Gui, row: Row) -> int:
    width = gui.text_width(row.value, theme.SMALL) + gui.px(16) if row.value else 0
    return min(width, gui.px(_WIDEST * 0.6))


def _natural_width(gui: Gui, part: Part) -> int:
    if isinstance(part, Row):
        return gui.text_width(part.words, _size(part), part.bold) + _value_width(gui, part) + 1
    return gui.px(224) if part else 0


def _height(gui: Gui, part: Part, width: int) -> int:
    if isinstance(part, Row):
        room = width - _value_width(gui, part)
        return gui.paragraph_height(part.words, room, _size(part), part.bold) + gui.px(2)
    return gui.px(50 if part else 9)


def _draw_part(gui: Gui, rect: Rect, part: Part) -> None:
    if part is None:
        gui.surface.fill(theme.BORDER, Rect(rect.left, rect.centery, rect.width, max(1, gui.px(1))))
    elif isinstance(part, Odds):
        cells = columns(rect, len(part.chances))
        for cell, (label, chance, colour) in zip(cells, part.chances, strict=True):
            gui.text(cut_top(cell, gui.px(31)), percent(chance), theme.TITLE, colour, bold=True)
            gui.text(cut_top(cell, gui.px(15)), label, theme.SMALL, theme.MUTED)
    else:
        value = cut_right(rect, _value_width(gui, part))
        line = cut_top(value, gui.line_height(_size(part)))
        colour = theme.MUTED if part.bold else part.colour
        if part.value:
            gui.text(line, part.value, theme.SMALL, colour, align="right")
        gui.paragraph(rect, part.words, _size(part), part.colour, bold=part.bold)
