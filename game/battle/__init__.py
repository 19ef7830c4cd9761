"""Internal: plain data, state, events, dice and history. It knows no rule."""
