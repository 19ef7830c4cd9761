"""Shapes, text, icons, the camera and the theme."""
