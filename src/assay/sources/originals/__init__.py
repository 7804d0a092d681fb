"""The chain from a citation to the original."""
