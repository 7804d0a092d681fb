"""Invented sources."""

FERRY = """# Ferry report

The Tarn ferry carried 52,000 passengers in 2023. \
The share of crossings that left on time fell from 84% to 77%.

Olga Brandt has captained the Tarn ferry since 2019. She was born in Lisle.

The harbour cafe sells four kinds of soup.
"""
QUESTION = "How many passengers did the Tarn ferry carry, and what share of crossings left on time?"
