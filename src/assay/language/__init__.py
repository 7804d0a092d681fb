"""Sentences, words, quantities and cue words, in English and Korean."""
