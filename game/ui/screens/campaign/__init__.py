"""Campaigns in the window: choosing one, the camp, its battles and their debriefs."""
