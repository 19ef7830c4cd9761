"""The commands and their options. Each imports its work late, so that `--help` is instant."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from game import __version__
from game.battle.model.levels import DEFAULT_LEVEL
from game.cli.terminal import BAD_FILE, complain, fault_text, prepare_streams, refuse_call, say
from game.files.errors import FileError

_OPEN = "open"


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A lone word that is no command is a file to open."""
        if len(args) == 1 and args[0] not in self.commands and args[0][:1] != "-":
            args = [_OPEN, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            complain(fault_text(error))
            raise typer.Exit(BAD_FILE) from None


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A path, or a bundled name such as tavern-brawl.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


MOST_BATTLES = 10**6


def _whole_number(least: int | None = None, most: int | None = None) -> Callable[[str], int]:
    """Typer's own refusals don't say what was typed."""

    def parse(typed: str) -> int:
        try:
            number = int(typed)
        except ValueError:
            raise typer.BadParameter(f"{typed!r} is not a whole number") from None
        if least is not None and number < least:
            raise typer.BadParameter(f"{typed!r} is too few: the least is {least}")
        if most is not None and number > most:
            raise typer.BadParameter(f"{typed!r} is too many: the most is {most:,}")
        return number

    return parse


def _number(typed: str) -> float:
    try:
        return float(typed)
    except ValueError:
        raise typer.BadParameter(f"{typed!r} is not a number") from None


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"battlemat {__version__}")
        raise typer.Exit


@app.callback()
def battlemat(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A tactical battle simulator for tabletop role-playing games.

    With nothing more, it opens the window. With a FILE, it opens that map, scenario, saved
    battle, adventure or campaign: try 'battlemat tavern-brawl'. The commands need no display.
    """


@app.command(_OPEN, hidden=True)
def open_in_window(file: Annotated[str | None, typer.Argument()] = None) -> None:
    if file is not None:
        from game.files.opening import find

        find(file)
    from game.ui.main import open_window

    raise typer.Exit(open_window(file))


@app.command()
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Paths or bundled names.")],
    json: Json = False,
) -> None:
    """Say what is in each file, or what is wrong with it."""
    from game.cli.check import check_files

    check_files(files, json)


@app.command()
def render(
    file: File,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    ppi: Annotated[
        float | None, typer.Option(parser=_number, metavar="N", help="Pixels an inch (a cell).")
    ] = None,
    players: Annotated[
        bool, typer.Option("--players", help="Only what the players know, under the fog.")
    ] = False,
    art_only: Annotated[
        bool, typer.Option("--art-only", help="Just the map's pictures, as Tiled draws them.")
    ] = False,
) -> None:
    """Draw a map, scenario or saved battle as a picture."""
    from game.cli.render import render_file

    render_file(file, out, ppi, players, art_only)


@app.command("print")
def print_pages(
    file: File,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="The pages to write.")],
    paper: Annotated[
        str | None, typer.Option(metavar="a4|letter", help="By default, your country's.")
    ] = None,
    json: Json = False,
) -> None:
    """Make pages to print of a map, at one inch a cell."""
    from game.cli.printing import print_file

    print_file(file, out, paper, json)


@app.command()
def generate(
    out: Annotated[Path, typer.Argument(metavar="OUT.tmx", help="The Tiled map to write.")],
    kind: Annotated[
        str | None,
        typer.Option(metavar="dungeon|cave|wilds|ruins", help="By default, the seed chooses."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(parser=_whole_number(), metavar="N", help="The same seed makes the same map."),
    ] = None,
    hexes: Annotated[bool, typer.Option("--hexes", help="Hexes, in place of squares.")] = False,
    json: Json = False,
) -> None:
    """Make a new map, even for both sides."""
    from game.cli.generate import generate_file

    generate_file(out, kind, seed, hexes, json)


@app.command()
def ask(
    file: File,
    question: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUESTION]", help="With none, one a line from standard input."),
    ] = None,
    json: Json = False,
) -> None:
    """Ask the referee about sight, a move or an attack.

    \b
    sight FROM TO                  cells or figures
    move FIGURE CELL [CELL...]     the shortest way by each cell in turn
    attack FIGURE TARGET [ATTACK]  the odds, and all that counts towards them
    """
    from game.cli.ask import ask_referee

    ask_referee(file, question or [], json)


@app.command()
def sheet(file: File, json: Json = False) -> None:
    """Print the stat cards of a scenario, war band or saved battle."""
    from game.cli.sheet import print_sheet

    print_sheet(file, json)


@app.command("import")
def import_text(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A text file, or - for standard input.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="BAND.toml", help="Write them as a war band.")
    ] = None,
    json: Json = False,
) -> None:
    """Read the stat blocks in a book's text."""
    from game.cli.importing import import_creatures

    import_creatures(file, out, json)


@app.command()
def simulate(
    file: File,
    battles: Annotated[
        int,
        typer.Option(
            "-n", parser=_whole_number(1, MOST_BATTLES), metavar="N", help="How many battles."
        ),
    ] = 100,
    seed: Annotated[
        int,
        typer.Option(parser=_whole_number(), metavar="S", help="The same seed, the same battles."),
    ] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(
            parser=_whole_number(1), metavar="J", help="Processes. By default, one a core."
        ),
    ] = None,
    level: Annotated[
        str, typer.Option("--level", metavar="LEVEL", help="rookie, regular or veteran.")
    ] = DEFAULT_LEVEL,
    ai: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE=LEVEL", help="Another level for one side."),
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fight only this group of monsters.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="BAND", help="FILE is a war band, and fights this one.")
    ] = None,
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="MAP", help="Where the bands fight.")
    ] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="siege|d20", help="The rules that the bands fight by.")
    ] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every battle in this folder.")
    ] = None,
    json: Json = False,
) -> None:
    """Play a fight many times, and say whether it is fair."""
    from game.cli.matches import match_between
    from game.cli.simulate import scenario_fight, simulate_fight

    if against is not None:
        fight = match_between(file, against, map_name, rules)
    elif map_name is not None or rules is not None:
        refuse_call("--map and --rules go with --against. A scenario names its own.")
    else:
        fight = scenario_fight(file, warns=True)
    simulate_fight(fight, battles, seed, jobs, level, ai or [], keep, json, group)


@app.command()
def replay(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A saved battle.")],
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Check that the rules still give the same results."),
    ] = False,
) -> None:
    """Print a saved battle's log."""
    from game.cli.replay import replay_save

    replay_save(save, verify)


def run_command() -> None:
    prepare_streams()
    app(prog_name="battlemat")
