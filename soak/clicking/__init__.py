"""The parts of `soak.clicks`."""
