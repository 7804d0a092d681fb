"""Reading, fetching, searching and keeping sources."""
