"""The battle screen: its bars, menus and pacing."""
