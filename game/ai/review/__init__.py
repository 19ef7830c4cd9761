"""The sums behind the review of a battle: its turns, its luck and its decisions."""
