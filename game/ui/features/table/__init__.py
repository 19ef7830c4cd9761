"""The table screen: its window, and the GM's controls for it and for the fog."""
