"""The tools: each turns gestures on the map into operations on the draft."""
