"""What plugs into the battle screen."""
