"""Socrates: asks the reader first, and then brings in what the other agents found."""
