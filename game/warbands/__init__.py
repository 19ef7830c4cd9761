"""War bands: what a unit is worth."""
