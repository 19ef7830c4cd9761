"""Small helpers that know nothing of battles."""
