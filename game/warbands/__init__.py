"""War bands: their units, how those are made, and what they are worth."""
