"""The parts of `tests.soak.clicks`."""
