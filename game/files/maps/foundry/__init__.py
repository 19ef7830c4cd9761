"""Scenes exported from Foundry VTT."""
