"""Internal: the widgets, dialogs and input handling that every screen is built from."""
