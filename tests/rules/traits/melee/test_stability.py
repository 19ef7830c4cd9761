from game.rules.commands import Strike
from tests.battles import fight
from tests.brawls import beast, under_both


@under_both
def test_it_helps_against_a_trip_but_not_a_grab(rules):
    def chances(**traits):
        wolf = beast(trip="bite", grab="bite, any size")
        battle = fight("A a", rules=rules, A=wolf, a={"traits": traits, "primes": ("str",)})
        return [each.chance for each in battle.rules.consequences(battle.state, Strike(1))]

    (trip, grab), (firm_trip, firm_grab) = chances(), chances(stability="+4")
    assert firm_trip < trip and firm_grab == grab
