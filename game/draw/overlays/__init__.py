"""What is laid over the mat: previews, bands and marks."""
