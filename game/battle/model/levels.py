"""The level of computer player that plays wherever no one has chosen one."""

DEFAULT_LEVEL = "veteran"
"""The only one that uses all that a side has, so that its results say how strong the side is."""
