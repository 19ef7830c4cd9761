"""Adventures, and the band that a campaign keeps between their battles."""
