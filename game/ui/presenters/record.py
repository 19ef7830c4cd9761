"""The player's record in words."""

from game.util.words import counted, listed
from game.warbands.record import Fight, Rated, Result, Run

RESULTS: dict[Result, str] = {
    "won": "Won",
    "lost": "Lost",
    "drawn": "Drawn",
    "abandoned": "Gave up",
    "left": "Left",
    "unfinished": "Unfinished",
}


def signed(change: int) -> str:
    """
    >>> signed(12), signed(-3), signed(0)
    ('+12', '−3', '0')
    """
    return f"{change:+d}".replace("-", "−") if change else "0"


def in_ten(chance: float) -> str:
    """
    >>> in_ten(0.47), in_ten(0.01), in_ten(0.99)
    ('5 in 10', 'under 1 in 10', 'over 9 in 10')
    """
    tenths = round(10 * chance)
    return {0: "under 1 in 10", 10: "over 9 in 10"}.get(tenths, f"{tenths} in 10")


def marks(fight: Fight) -> dict[str, str]:
    """The help that was taken, by its icon."""
    found = {
        "hint": (fight.hinted, counted(fight.hinted, "hinted turn")),
        "rewind": (fight.rewinds, counted(fight.rewinds, "rewind")),
        "computer": (fight.handed_over, f"{counted(fight.handed_over, 'turn')} by the computer"),
        "swap": (fight.altered, "a change of players or rules"),
    }
    return {icon: words for icon, (count, words) in found.items() if count}


def how_it_counts(fight: Fight) -> str:
    """Empty if it simply does."""
    help_taken = listed(list(marks(fight).values()))
    if fight.enemy_rating is None:
        return "Not rated: its odds cannot be told from match value, or it was begun elsewhere."
    if fight.result == "abandoned":
        return "You left it while behind, so it counts as lost until you finish it."
    if not fight.is_finished:
        return "It does not count until you finish it."
    if help_taken and fight.weight == 1:
        return "It counts in full, since you took help while you were behind."
    share = f"counts for {fight.weight:.0%}" if fight.weight else "does not count"
    return help_taken and f"With {help_taken}, this fight {share}."


def rating_news(rated: Rated) -> str:
    change = f" ({signed(rated.change)})" * bool(rated.change)
    return f"Your rating is {rated.rating}{change}. {how_it_counts(rated.fight)}".strip()


def run_text(run: Run, was_helped: bool) -> str:
    battles = f"{run.band} won {counted(len(run.victories), 'battle')}"
    return f"{battles}{', with help or an easier enemy' * was_helped}."
