"""The actions that a rule set offers, as menus, keys, buttons and tools."""
