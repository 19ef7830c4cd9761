"""Internal: the veteran, which scores every place it can reach and every deed it could do there."""
