"""`python -m game` is the `battlemat` command."""

from game.cli.main import main

if __name__ == "__main__":
    main()
