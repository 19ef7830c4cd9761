"""A draft to its autosave, and back."""

from game.files.autosaves.journal import Work
from game.files.autosaves.work import Sketch, SketchFiles, sketch_work
from game.files.maps.tiled.terrain import Meanings
from game.files.opening import Setup
from game.ui.editor.model.draft import Draft


def draft_work(draft: Draft, files: SketchFiles) -> Work:
    layers, tiles = dict(draft.meanings.layers), dict(draft.meanings.tiles)
    sketch = Sketch(
        draft.name, draft.description, draft.state, draft.art, layers, tiles, draft.by_hand
    )
    return sketch_work(sketch, draft.pictures, files)


def recovered_draft(
    sketch: Sketch, tokens: dict[str, bytes], files: SketchFiles
) -> tuple[Setup, Draft]:
    meanings = Meanings(sketch.layer_meanings, sketch.tile_meanings)
    draft = Draft(
        sketch.name, sketch.state, sketch.art, sketch.description, tokens, meanings, sketch.by_hand
    )
    return Setup(draft.scenario, draft.art, tokens, (), files.scenario, files.map), draft
