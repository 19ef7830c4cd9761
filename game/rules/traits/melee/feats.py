"""The combat feats. Each switches on a rule of d20's, and does nothing under other rules."""

from game.rules.traits.trait import Flag


class PowerAttack(Flag):
    key = "power_attack"
    meaning = "Under d20 it may trade up to its base attack bonus for melee damage."


class Cleave(Flag):
    key = "cleave"
    meaning = "Under d20, once a round, felling a foe in melee gives it an attack on another."


class GreatCleave(Flag):
    key = "great_cleave"
    meaning = "Under d20 it cleaves as often as it fells a foe."


class CombatReflexes(Flag):
    key = "combat_reflexes"
    meaning = "Under d20 its Dex bonus adds to its attacks of opportunity, even when flat-footed."


class ImprovedTrip(Flag):
    key = "improved_trip"
    meaning = "Under d20 it trips at +4 without provoking, and attacks whoever it throws."


class ImprovedGrapple(Flag):
    key = "improved_grapple"
    meaning = "Under d20 it grapples without provoking, at +4 unless its grapple bonus is given."


class ImprovedBullRush(Flag):
    key = "improved_bull_rush"
    meaning = "Under d20 it bull rushes at +4, without provoking its target."
