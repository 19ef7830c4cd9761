"""What attacks and powers are likely to do, whoever stands where."""
