"""The fog of war as a picture."""
