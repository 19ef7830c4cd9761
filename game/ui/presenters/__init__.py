"""Rule sets, spaces and the rest of the model as words and rows."""
