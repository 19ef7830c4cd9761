"""What a creature is. Each trait is one file, listed by the package of its kind."""
