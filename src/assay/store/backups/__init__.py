"""Backups: one file that either database can be restored from, by this release or a later one."""
