"""What went into a hit's damage, in words."""

from game.battle.model.plans import AttackPlan, Modifier

_BY_PERCENT = {0: "nothing for", 50: "half for", 200: "double for", 150: "+50% for"}


def damage_terms(plan: AttackPlan) -> list[str]:
    """As in "1d6 fire", "-5 damage reduction" and "half for slashing resistance"."""
    dice = ("" if plan.attack.called else extra.dice for extra in plan.extras)
    extras = (f"{each} {extra.type}".strip() for each, extra in zip(dice, plan.extras, strict=True))
    counted = (each for each in plan.modifiers if each.to in ("damage", "taken"))
    kinds = plan.counts_as if plan.attack.called else ()
    return [*kinds, *extras, *(_term(each) for each in counted if each.changes_damage)]


def _term(modifier: Modifier) -> str:
    return f"{_BY_PERCENT.get(modifier.percent, modifier.amount)} {modifier.rule}"
