"""A draft with the files that it belongs to: from what was opened, to its autosave, and back."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from game.files.autosaves.documents import Sketch, SketchFiles, sketch_document
from game.files.autosaves.journal import AutosaveDocument
from game.files.maps.game_map import GameMap
from game.files.maps.tiled.terrain import Meanings
from game.files.opening import Setup
from game.files.scenarios.original import original_at
from game.files.user_files import fingerprint
from game.ui.screens.editor.model.draft import Draft


class FiledDraft(NamedTuple):
    draft: Draft
    files: SketchFiles


def as_opened(subject: GameMap | Setup) -> FiledDraft:
    path = subject.source if isinstance(subject, Setup) else None
    map_path = subject.map_source if isinstance(subject, Setup) else subject.source
    as_read = fingerprint(path) if path else None, fingerprint(map_path) if map_path else None
    return _filed(Draft.of(subject), SketchFiles(path, map_path, as_read))


def _filed(draft: Draft, files: SketchFiles) -> FiledDraft:
    figures = draft.state.figures.values()
    original = files.original
    if original is None:
        original = original_at(files.scenario, [f.stats.name for f in figures], is_scenario=True)
        areas = tuple(area for area in draft.terrain.areas if area.kind == "deploy")
        original = structs.replace(original, areas=areas)
    rows = original.rows or (None,) * len(figures)
    return FiledDraft(replace(draft, rows=rows), files._replace(original=original))


def draft_work(draft: Draft, files: SketchFiles) -> AutosaveDocument:
    layers, tiles = dict(draft.meanings.layers), dict(draft.meanings.tiles)
    sketch = Sketch(
        draft.name, draft.description, draft.state, draft.art, layers, tiles, draft.by_hand
    )
    return sketch_document(sketch, draft.pictures, files)


def recovered_draft(
    sketch: Sketch, tokens: dict[str, bytes], files: SketchFiles
) -> tuple[Setup, FiledDraft]:
    meanings = Meanings(sketch.layer_meanings, sketch.tile_meanings)
    draft = Draft(
        sketch.name, sketch.state, sketch.art, sketch.description, tokens, meanings, sketch.by_hand
    )
    setup = Setup(draft.scenario, draft.art, tokens, (), files.scenario, files.map)
    return setup, _filed(draft, files)
