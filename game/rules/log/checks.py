"""Checks and saves in words."""

from game.battle.model.events import Checked
from game.battle.model.questions import Verdict


def check_text(event: Checked) -> str:
    """Dex save against fire burst (Average): 14, needs 11, succeeds"""
    plan = event.plan
    working = "" if isinstance(event.roll, Verdict) else f"{event.roll.total}, needs {plan.needs}, "
    met = f", {'and' if event.success else 'but'} meets {event.hardest}" if event.hardest else ""
    result = "succeeds" if event.success else "fails"
    return f"{plan.title} ({plan.difficulty}): {working}{result}{met}"
