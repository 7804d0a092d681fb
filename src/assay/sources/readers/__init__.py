"""Turning the bytes of a document, in any format, into a source."""
