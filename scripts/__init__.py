"""Tools for working on Battlemat. None of them ships in the wheel."""
