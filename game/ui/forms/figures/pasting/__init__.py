"""From copied stat blocks to creatures in the bestiary."""
