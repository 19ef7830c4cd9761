"""Traits that bear on how a creature fights hand to hand."""

from game.rules.traits.melee import feats
from game.rules.traits.melee.attach import Attach
from game.rules.traits.melee.blood_drain import BloodDrain
from game.rules.traits.melee.constrict import Constrict
from game.rules.traits.melee.dies_on_hit import DiesOnHit
from game.rules.traits.melee.engulf import Engulf
from game.rules.traits.melee.ferocity import Ferocity
from game.rules.traits.melee.grab import Grab
from game.rules.traits.melee.hold_attack import HoldAttack
from game.rules.traits.melee.old_foes import DodgeBonus, HitBonus
from game.rules.traits.melee.pounce import Pounce
from game.rules.traits.melee.powerful_charge import PowerfulCharge
from game.rules.traits.melee.rage import Rage
from game.rules.traits.melee.rake import Rake
from game.rules.traits.melee.rend import Rend
from game.rules.traits.melee.smite import Smite
from game.rules.traits.melee.sneak_attack import SneakAttack
from game.rules.traits.melee.stability import Stability
from game.rules.traits.melee.swallow import Swallow
from game.rules.traits.melee.trample import Trample
from game.rules.traits.melee.trip import FreeTrip
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (
    Grab, Constrict, Rake, Attach, BloodDrain, Swallow, Engulf, FreeTrip, Pounce, Rend, Trample,
    PowerfulCharge, Rage, Ferocity, SneakAttack, Smite, feats.PowerAttack, feats.Cleave,
    feats.GreatCleave, feats.CombatReflexes, feats.ImprovedTrip, feats.ImprovedGrapple,
    feats.ImprovedBullRush, HoldAttack, DiesOnHit, HitBonus, DodgeBonus, Stability,
)  # fmt: skip
