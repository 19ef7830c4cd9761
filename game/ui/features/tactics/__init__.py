"""Charging, covering an area, rushing, dodging and aiding, on the battle screen."""
