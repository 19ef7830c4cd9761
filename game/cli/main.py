"""The `battlemat` command."""

import sys


def main() -> None:
    # With nothing to parse, the window need not wait for the parser to be imported.
    if len(sys.argv) == 1:
        from game.ui.main import open_window

        sys.exit(open_window(None))
    from game.cli.commands import run_command

    run_command()
