"""Using powers in the window, and the GM's improvised ones."""
