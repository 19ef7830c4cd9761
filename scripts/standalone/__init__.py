"""The build that needs no Python. It is for the system and the processor that it is made on."""
