"""A pin's card."""

from functools import partial

from game.board.markers import Note
from game.draw.primitives import theme
from game.rules.key.rulings import TakeTreasure, gold_left
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.features.key import pictures
from game.ui.features.key.card import Block, Buttons, Card, Entry, Words
from game.ui.kit.menu_item import MenuItem


def note_card(context: BattleContext, note: Note) -> Card | None:
    """With no GM, only what a GM would read out or show: even its name may give something away."""
    match, state = context.match, context.match.state
    picture = match.saved.art_of(state).pictures.get(note.picture) if note.picture else None
    blocks: list[Block] = []
    if note.read_aloud:
        blocks.append(Words("Read aloud" * match.gm, note.read_aloud, aloud=True))
    if not match.gm:
        if picture:
            look = partial(context.app.push, pictures.PictureDialog(picture))
            blocks += [picture, Buttons([MenuItem("Look closer", look)])]
        return Card("You look around", blocks, note.number) if blocks else None
    if picture:
        button = MenuItem(
            "Show on the table", partial(pictures.show, context, note.picture, picture)
        )
        if state.picture == note.picture:
            button = MenuItem("Take it down", partial(pictures.take_down, context), checked=True)
        blocks.append(Buttons([button]))
    if note.text:
        blocks.append(Words("For you alone", note.text))
    if note.gold and gold_left(state, note.cell):
        give = MenuItem("Give", partial(overrule, context, TakeTreasure(note.cell)))
        blocks.append(Entry(f"{note.gold:,} gold", "Still here", theme.ACCENT, give))
    elif note.gold:
        blocks.append(Entry(f"{note.gold:,} gold", "The party has it"))
    blocks += [picture] if picture else []
    return Card(note.name or f"Area {note.number}", blocks, note.number)
