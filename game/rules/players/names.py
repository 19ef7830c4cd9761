"""What the players call figures and effects. No word or number depends on a name kept from them."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple, TypeAlias

from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.rules.gm.players_side import is_identified, public_name


class Label(NamedTuple):
    name: str
    number: int | None

    def __str__(self) -> str:
        return self.name if self.number is None else f"{self.name} {self.number}"


Labels: TypeAlias = Mapping[FigureId, Label]
"""In the order that the figures were first seen."""


def labelled(labels: Labels, state: State, seen: Iterable[Figure]) -> Labels:
    """Brought up to date with these figures in sight. Namesakes are numbered as they are seen."""
    figures = state.figures
    renamed = [
        figures[k] for k, old in labels.items() if old.name != public_name(state, figures[k])
    ]
    changed = [f for f in seen if (f.id in labels) == (f.status == "removed")]
    if not (renamed or changed):
        return labels
    new = dict(labels)
    for figure in (*renamed, *changed):
        new.pop(figure.id, None)
    strangers = {f.stats.name for f in figures.values() if f.side != state.party}
    due = {figure.id: figure for figure in (*renamed, *changed) if figure.status != "removed"}
    for figure in sorted(due.values(), key=lambda figure: figure.side != state.party):
        _add(new, state, figure, strangers)
    return new


def _add(labels: dict[FigureId, Label], state: State, figure: Figure, strangers: set[str]) -> None:
    name = public_name(state, figure)
    taken = {label.number or 1: key for key, label in labels.items() if label.name == name}
    if figure.side == state.party and name not in strangers and (figure.number or 1) not in taken:
        number = figure.number
    else:
        number = next(each for each in count(1) if each not in taken) if taken else None
    if 1 in taken:
        labels[taken[1]] = Label(name, 1)
    labels[figure.id] = Label(name, number)


def public_effect(state: State, effect: Effect) -> str:
    """Its name, unless only the powers of a figure that has not been identified go by that."""
    owners = [figure for figure in state.figures.values() if _gives(figure, effect.name)]
    if not owners or any(is_identified(state, f) and not f.is_unknown for f in owners):
        return effect.name
    if effect.condition:
        return "asleep" if effect.ends_on_damage else effect.condition
    return "weakened" if effect.is_harmful else "under an effect"


def _gives(figure: Figure, effect: str) -> bool:
    powers = (*figure.stats.powers, *(attack.power for attack in figure.stats.attacks))
    parts = (part for power in powers if power for part in power.parts())
    return any(part.effect and part.effect.name == effect for part in parts)
