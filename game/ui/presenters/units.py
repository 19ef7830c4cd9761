"""What units and items are, in a line."""

from game.battle.model.powers import Power
from game.battle.model.stats import Attack, StatBlock
from game.grid.cells import CELL_FEET
from game.grid.footprints import BIG
from game.ui.presenters.powers import outcome_text
from game.ui.presenters.sheet import Sheet
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence
from game.warbands.armoury import Archetype, Armoury, Item
from game.warbands.band import Unit


def rank_text(unit: Unit, stats: StatBlock, armoury: Armoury) -> str:
    if unit.made:
        return f"Level {stats.level} {armoury.archetypes[unit.made.archetype].name.lower()}"
    size = "" if stats.size == "medium" else f", {stats.size}"
    return (f"CR {stats.cr}" if stats.is_monster else f"Level {stats.level}") + size


def archetype_text(archetype: Archetype, rules: str) -> str:
    gains = [f"a d{archetype.hit_die} of hit points and +{archetype.attack[rules]} to hit a level"]
    if archetype.damage_every:
        gains.append(f"+1 damage every {archetype.damage_every} levels")
    gains += sheet_of(rules).archetype_gains(archetype)
    firsts = {g.key: g.level for g in reversed(archetype.traits) if g.rules in (None, rules)}
    firsts |= {gift.power.name: gift.level for gift in archetype.gifts}
    for name in sorted(firsts, key=firsts.__getitem__):
        gains.append(name.replace("_", " ") + f" at level {firsts[name]}" * (firsts[name] > 1))
    return f"{archetype.description} It gains {', '.join(gains)}."


def _uses_text(power: Power) -> str:
    return {None: "at will", 1: "once"}.get(power.uses, f"{power.uses} uses")


def _critical_text(attack: Attack) -> str:
    """Empty for the usual 20 and twice the damage."""
    parts = [f"{attack.threat}–20"] * (attack.threat < 20)
    parts += [f"×{attack.critical}"] * (attack.critical != 2)
    return f"critical {' '.join(parts)}" if parts else ""


def keywords(stats: StatBlock) -> list[str]:
    """What sets a creature apart on the mat, in the words that a search may use."""
    found = {
        "flyer": stats.fly > 0,
        "fast": stats.top_speed >= 40,
        "slow": stats.top_speed <= 20,
        "reach": stats.reach > CELL_FEET,
        "archer": any(attack.is_ranged and not attack.thrown for attack in stats.attacks),
        "caster": len(stats.powers) > 2,
        "big": stats.size in BIG,
    }
    return [word for word, holds in found.items() if holds]


def item_text(item: Item, rules: str) -> str:
    """All that it does under this rule set."""
    bonuses = {"to hit": item.attack, "damage": item.damage, "AC": item.ac}
    bonuses |= {"ft speed": item.speed, "initiative": item.initiative}
    bonuses |= {key.title(): amount for key, amount in item.abilities.items()}
    sheet = sheet_of(rules)
    parts = _weapon_terms(item, sheet)
    parts += [f"{amount:+d} {what}" for what, amount in bonuses.items() if amount]
    if item.most_dex is not None:
        parts.append(f"at most +{item.most_dex} from Dex")
    parts += sheet.gear_saves(item)
    if item.immune:
        parts.append(f"immune to {' and '.join(item.immune)}")
    parts += [f"{_uses_text(p)}: {outcome_text(p, sheet)}" for p in item.powers]
    return sentence(", ".join(parts))


def _weapon_terms(item: Item, sheet: Sheet) -> list[str]:
    if not item.attacks:
        return []
    first = item.attacks[0]
    terms = [f"{first.bonus:+d} to hit" * bool(first.bonus), str(first.damage)]
    terms += [f"{'thrown' if a.thrown else 'range'} {a.range} ft" for a in item.attacks if a.range]
    terms.append(f"reach {first.reach} ft" * (first.reach > CELL_FEET))
    terms.append({"light": "by Str or Dex", "two hands": "two hands"}.get(item.grip, ""))
    terms.append(_critical_text(first) * sheet.has_criticals)
    terms.append(f"then {outcome_text(first.power, sheet)}" if first.power else "")
    return [term for term in terms if term]
