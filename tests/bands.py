"""A d20 party with a unit of each kind: made, typed in and hired."""

PARTY = """name = "Thursday party"
budget = 20
rules = "d20"

# Played by Sam
[[figure]]
name = "Ysolde"
archetype = "mage"
level = 4
abilities = { str = 8, dex = 14, con = 13, int = 15, wis = 12, cha = 10 }
primes = ["int", "dex", "con"]
semi_primes = ["wis", "cha"]
gear = ["quarterstaff", "sling", "healing draught"]
powers = ["seeking dart", "sleep", "web"]
leader = true

[[figure]]
name = "Sheet"
hp = 20  # rolled
ac = 15
wounds = 3
[figure.d20]
ac = 17
will = 4

[[figure]]
archetype = "scout"

# Hired in town
[[figure]]
unit = "fighter"
count = 2
"""
