"""TOML as people type it: reading its tables and values, and editing its text in place."""
