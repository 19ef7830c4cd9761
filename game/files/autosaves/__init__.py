"""Autosaves: journals of battles and of unsaved work, which outlive a crash."""
