"""What each tile looks like and what it means."""
