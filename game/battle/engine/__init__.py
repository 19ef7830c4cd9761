"""Carrying out commands, and keeping a battle's history."""
