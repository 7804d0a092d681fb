"""Alembic migrations, named NNNN_subject.py and applied in that order."""
