"""Finding what a text cites, by rules alone."""
