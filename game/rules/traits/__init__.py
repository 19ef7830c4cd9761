"""What a creature is. Each trait is one file, entered in `registry`."""
