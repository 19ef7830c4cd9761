"""Where figures stand: squares and hexes, or zones."""
