"""`battlemat print`."""

from pathlib import Path

from game.battle.model.scenario import with_party_chosen
from game.cli.finding import find_subject
from game.cli.terminal import refuse_call, say, say_json, warn
from game.draw.map.map_art import MapPainter
from game.draw.paper.layout import PAPERS, TooManyPagesError, usual_paper
from game.draw.paper.pages import printing
from game.draw.paper.printed_map import PrintedMap, finding_dark_cells
from game.draw.primitives.paint_queue import finish
from game.files.disk import write_atomically
from game.files.errors import FileError
from game.files.names import in_words
from game.files.opening import Setup, art_of, open_file, state_of
from game.files.saves import SavedBattle


def print_file(file: str, out: Path, paper: str | None, json: bool) -> None:
    if out.suffix.lower() != ".pdf":
        refuse_call(f"the name to write must end in .pdf, and '{out}' does not")
    if (chosen := usual_paper() if paper is None else paper.lower()) not in PAPERS:
        refuse_call(f"--paper cannot be '{paper}': give {' or '.join(PAPERS)}")
    opened = open_file(path := find_subject(file))
    warn(file, opened.warnings)
    state, art = state_of(opened), art_of(opened)
    if isinstance(opened, SavedBattle):
        painted = opened.battle.painted(state)
    else:
        state, painted = with_party_chosen(state), state.terrain
    painter = MapPainter(art, painted.grid)
    dark = finish(finding_dark_cells(art, painter, painted.grid))
    printed = PrintedMap(state, art, painter, painted, dark)
    try:
        layout = printed.layout(chosen)
    except TooManyPagesError as error:
        raise FileError(path, str(error)) from None
    title = opened.scenario.name if isinstance(opened, Setup) else in_words(opened.name)
    write_atomically(out, finish(printing(printed, layout, title)))
    if json:
        (rows, columns), count = layout.shape, len(layout.places)
        say_json({
            "file": file, "out": str(out), "paper": chosen, "orientation": layout.orientation,
            "pages": count, "columns": columns, "rows": rows,
            "secret_rooms": printed.has_secret_rooms,
        })  # fmt: skip
        return
    say(f"{out}: {layout}. Print at 100%, and check by the ruler.")
    if printed.has_secret_rooms:
        say("What lies behind secret doors is left out.")
