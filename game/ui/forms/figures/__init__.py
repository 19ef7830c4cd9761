"""Dialogs for choosing and editing figures."""
