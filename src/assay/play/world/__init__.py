"""Unknown World. Its places, people and scenes are the TOML files here."""
