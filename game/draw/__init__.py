"""Internal: the picture of the mat, for either window or a file."""
