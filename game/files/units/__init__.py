"""The tables that describe a unit, which scenarios, war bands and bestiaries share."""
