"""Search and scholarly services."""
