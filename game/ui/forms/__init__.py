"""Dialogs and choosers that several screens use."""
