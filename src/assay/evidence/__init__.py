"""The engine that answers whether a source says what a claim says."""
