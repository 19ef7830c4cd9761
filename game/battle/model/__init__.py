"""What a battle is made of: figures, stat blocks, states, commands, events and plans."""
