"""What the battle screen does differently when the fight is by zones."""
